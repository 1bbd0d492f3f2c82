// Turns the frozen declarations in api/ into a program that uses each of them as a released program could: it calls,
// reads, writes, builds and overrides. Names in it stand for today's exports, so each declaration is checked by itself,
// and new names, optional options and members of results do no harm. Assignability alone would miss a lost optional
// key, a lost last parameter, or a method's narrowed one.
//
// A type's tag says which way it travels:
//   @input      The game builds it. It may come to accept more, but not to need more.
//   @result     The crowd builds it. It may gain members.
//   (neither)   Both.
//   @reachedAs  It is not exported, and this expression names it.
// Brands, private members and members marked internal are left out of the declarations.
import ts from 'typescript';

type Signature = ts.SignatureDeclarationBase;
type Generic = { typeParameters?: ts.NodeArray<ts.TypeParameterDeclaration> };
type NamedType = ts.InterfaceDeclaration | ts.TypeAliasDeclaration;
export type Declaration = NamedType | ts.ClassDeclaration | ts.FunctionDeclaration | ts.VariableDeclaration;
/** A line of the program, and the released name that it is about. */
export type Use = [subject: string, code: string];

const PRELUDE = [
  'declare function any(): never;',
  'type Keys<T> = T extends unknown ? keyof T : never;',
  // A setting such as `navigationMode` may gain choices.
  'type Widened<T> = T extends string ? string : never;',
];

const text = (node: ts.Node | undefined) => node?.getText() ?? '';
export const nameOf = (node: ts.NamedDeclaration) => text(node.name) || 'constructor';
export const has = (node: ts.Declaration, flag: ts.ModifierFlags) => (ts.getCombinedModifierFlags(node) & flag) !== 0;
const tagOf = (node: ts.Node, name: string) => ts.getJSDocTags(node).find((tag) => tag.tagName.text === name);
const angled = (items: string[] = []) => (items.length > 0 ? `<${items}>` : '');
const typeParameters = (node: Generic) => angled(node.typeParameters?.map(text));
const typeArguments = (node: Generic) => angled(node.typeParameters?.map(nameOf));
const defaults = ({ typeParameters }: Generic) =>
  typeParameters?.map((parameter) => `type ${nameOf(parameter)} = ${text(parameter.default)};`).join(' ') ?? '';

export function declarationsOf(file: ts.SourceFile): Declaration[] {
  return file.statements.flatMap((statement): readonly Declaration[] => {
    if (ts.isImportDeclaration(statement)) return [];
    return ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement as Declaration];
  });
}

/** One call with every argument, and one with no optional argument and no type argument. */
function calls(callee: string, signature: Signature, result = text(signature.type), generic: Generic = signature) {
  const call = (parameters: readonly ts.ParameterDeclaration[], types = '') =>
    `(${parameters.map(text)}): ${result} => { const got = ${callee}${types}(${parameters.map(nameOf)}); return got; };`;
  const required = signature.parameters.filter((parameter) => !parameter.questionToken);
  return [
    typeParameters(generic) + call(signature.parameters, typeArguments(generic)),
    `{ ${defaults(generic)} ${call(required)} }`,
  ];
}

/** The game writes this method, so it must still be handed what it expects. */
const callbacks = (owner: string, method: Signature) =>
  method.parameters.map(
    ({ type }, k) => `(given: Parameters<NonNullable<${owner}['${nameOf(method)}']>>[${k}]): ${text(type)} => given;`,
  );

/** Uses of a member of `it`. */
function memberUses(member: ts.ClassElement | ts.TypeElement, isRead: boolean): string[] {
  const access = `it.${nameOf(member)}`;
  const read = (type: string) => `((): (${type}) | Widened<${type}> => ${access});`;
  const write = (type: string) => `(value: ${type}) => { ${access} = value; };`;
  if (ts.isMethodDeclaration(member) || ts.isMethodSignature(member))
    return isRead ? calls(access, member) : [`${access};`, ...callbacks('typeof it', member)];
  if (ts.isGetAccessor(member)) return [read(text(member.type))];
  if (ts.isSetAccessor(member)) return [write(text(member.parameters[0].type))];
  if (!ts.isPropertyDeclaration(member) && !ts.isPropertySignature(member))
    throw new Error(`No use is known for ${text(member)}`);
  const type = member.type
    ? `(${text(member.type)})${member.questionToken ? ' | undefined' : ''}`
    : text((member as ts.PropertyDeclaration).initializer);
  const uses = [isRead ? read(type) : `${access};`];
  if (!has(member, ts.ModifierFlags.Readonly)) uses.push(write(type));
  if (member.type && ts.isTypeLiteralNode(member.type))
    uses.push(...member.type.members.map((inner) => `${access}?.${nameOf(inner)};`));
  return uses;
}

/** Uses of the members and the parents of an interface or a class. */
function instanceUses(node: ts.InterfaceDeclaration | ts.ClassDeclaration, isRead: boolean): Use[] {
  const name = nameOf(node);
  const withIt = (code: string) => `${typeParameters(node)}(it: ${name}${typeArguments(node)}) => { ${code} };`;
  const uses = (node.heritageClauses?.[0].types ?? []).map((parent): Use => {
    const keys = `(key: keyof ${text(parent)}): keyof typeof it => key;`;
    return [name, withIt(`((): ${text(parent)} => it); ${keys}`)];
  });
  for (const member of node.members) {
    if (ts.isConstructorDeclaration(member) || has(member, ts.ModifierFlags.Static | ts.ModifierFlags.Protected))
      continue;
    uses.push(...memberUses(member, isRead).map((code): Use => [`${name}.${nameOf(member)}`, withIt(code)]));
  }
  return uses;
}

function typeUses(node: NamedType): Use[] {
  const name = nameOf(node);
  const [isBuilt, isRead] = [!tagOf(node, 'result'), !tagOf(node, 'input')];
  const [was, now] = [`Was${name}${typeArguments(node)}`, name + typeArguments(node)];
  const fits = (from: string, to: string) => `${typeParameters(node)}(it: ${from}): ${to} => it;`;
  const reachedAs = tagOf(node, 'reachedAs')?.comment;
  const code = [text(node).replace(/^(export )?(interface|type) /, '$2 Was')];
  if (reachedAs) code.push(`type ${name} = ${reachedAs};`);
  if (isBuilt) code.push(fits(was, now));
  if (node.typeParameters?.[0].default) code.push(`{ ${defaults(node)} (it: ${name}): ${now} => it; }`);
  if (ts.isTypeAliasDeclaration(node)) {
    code.push(fits(`Keys<${was}>`, `Keys<${now}>`));
    if (isRead) code.push(fits(now, was));
  }
  const uses = code.map((line): Use => [name, line]);
  return ts.isInterfaceDeclaration(node) ? [...uses, ...instanceUses(node, isRead)] : uses;
}

function classUses(node: ts.ClassDeclaration): Use[] {
  const name = nameOf(node);
  const uses = instanceUses(node, true);
  const add = (member: string, code: string[]) => uses.push(...code.map((line): Use => [`${name}.${member}`, line]));
  const subclass = (body: string) => `(class extends ${name} { ${body} });`;
  if (!node.members.some(ts.isConstructorDeclaration)) add('constructor', [`new ${name}();`]);
  for (const member of node.members) {
    const key = nameOf(member);
    if (ts.isConstructorDeclaration(member)) add(key, calls(`new ${name}`, member, name + typeArguments(node), node));
    else if (has(member, ts.ModifierFlags.Static)) add(key, calls(`${name}.${key}`, member as ts.MethodDeclaration));
    // Movement classes are the ones that are made to be extended.
    else if (!name.endsWith('Movement') || has(member, ts.ModifierFlags.Readonly)) continue;
    else if (ts.isPropertyDeclaration(member)) add(key, [subclass(`${key}: ${text(member.type)} = any();`)]);
    else if (ts.isMethodDeclaration(member)) {
      const body = `{ return super.${key}(${member.parameters.map(nameOf)}); }`;
      add(key, [subclass(text(member).replace(/;$/, body)), ...callbacks(name, member)]);
    }
  }
  return uses;
}

function usesOf(node: Declaration): Use[] {
  const name = nameOf(node);
  if (ts.isVariableDeclaration(node)) return [[name, `((): ${text(node.type)} => ${name});`]];
  if (ts.isFunctionDeclaration(node)) return calls(name, node).map((code) => [name, code]);
  return ts.isClassDeclaration(node) ? classUses(node) : typeUses(node);
}

/** The program for one entry point, to lie in the folder of the declarations. `source` is the path of today's src. */
export function programFor(file: ts.SourceFile, source: string, entry: string): Use[] {
  const declarations = declarationsOf(file);
  const imports = file.statements
    .filter(ts.isImportDeclaration)
    .map((node) => text(node).replace("'./", `'${source}/`));
  const exported = new Set(declarations.filter((node) => has(node, ts.ModifierFlags.Export)).map(nameOf));
  const uses = [
    ...[...imports, ...PRELUDE].map((code): Use => ['prelude', code]),
    ...[...exported].map((name): Use => [name, `import { ${name} } from '${source}/${entry}';`]),
    ...declarations.flatMap(usesOf),
  ];
  return uses.map(([subject, code]) => [subject, code.replace(/\s*\n\s*/g, ' ')]);
}

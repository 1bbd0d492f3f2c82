// Finds the property names that nothing outside the library can see, so that the package may shorten them.
// A game's minifier cannot: it does not know which names are public.
import ts from 'typescript';

/** Interfaces of the library's own state. Others may describe a file or a host object, so their names stay. */
const OWN_INTERFACES = [
  ...['CrowdState', 'GroundState', 'Mass', 'Kind', 'Extra', 'Subscription', 'PositionFields', 'Loading', 'Part'],
  ...['FormationRequest', 'Terrain', 'Layout', 'Plan', 'SiteRequest', 'Party', 'TreeNode', 'Gap', 'TileMask'],
  ...['Obstacles', 'Lattice', 'Edit', 'Saved', 'NavigationSettings'],
];
/** Engines call these by name. */
const PROTOCOL_NAMES = ['constructor', 'next', 'return', 'then', 'toJSON', 'toString', 'valueOf', 'length', 'name'];

/**
 * A name is internal if each use of it is known to mean a member of one of the library's classes or of
 * `OWN_INTERFACES`, no string holds it, and no type that the entry points export leads to it. Most used first.
 */
export function findInternalNames(program: ts.Program): { internal: string[]; kept: Set<string> } {
  const checker = program.getTypeChecker();
  const files = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
  const kept = new Set([...PROTOCOL_NAMES, ...findPublicNames(program)]);
  const ownTypes = new Set<ts.Node>();
  const uses = new Map<string, number>();

  for (const file of files) walk(file, noteOwnType);
  for (const file of files) walk(file, noteUse);
  const internal = [...uses.keys()].filter((name) => !kept.has(name));
  return { internal: internal.sort((a, b) => uses.get(b)! - uses.get(a)!), kept };

  function noteOwnType(node: ts.Node): void {
    if (ts.isInterfaceDeclaration(node) && OWN_INTERFACES.includes(node.name.text)) ownTypes.add(node);
    if (!ts.isClassLike(node) || node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword)) return;
    ownTypes.add(node);
    for (const base of node.heritageClauses?.flatMap((clause) => clause.types) ?? []) {
      const type = checker.getTypeAtLocation(base);
      const declarations = type.symbol?.declarations ?? [];
      if (declarations.every(isInSource)) declarations.forEach((declaration) => ownTypes.add(declaration));
      else for (const { name } of type.getProperties()) kept.add(name);
    }
  }

  function noteUse(node: ts.Node): void {
    if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
      // The whole string may be a key, and a string of code may name properties.
      for (const word of node.text.match(/^\w+$|(?<=\.)\w+/g) ?? []) kept.add(word);
    } else if (ts.isPropertyAccessExpression(node)) {
      count(node.name, checker.getTypeAtLocation(node.expression));
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
      count(node.propertyName ?? node.name, checker.getTypeAtLocation(node.parent));
    } else if (ts.isObjectLiteralElement(node) && ts.isObjectLiteralExpression(node.parent) && node.name) {
      count(node.name, checker.getContextualType(node.parent));
    } else if (ts.isEnumMember(node)) {
      kept.add(node.name.getText());
    }
  }

  function count(name: ts.Node, owner: ts.Type | undefined): void {
    if (!ts.isIdentifier(name)) return;
    const member = owner && checker.getApparentType(owner.getNonNullableType()).getProperty(name.text);
    const isOwn = member?.declarations?.every((declaration) =>
      ownTypes.has(ts.isParameter(declaration) ? declaration.parent.parent : declaration.parent),
    );
    if (isOwn && member?.declarations?.length) uses.set(name.text, (uses.get(name.text) ?? 0) + 1);
    else kept.add(name.text);
  }
}

/** Private members of public classes count too, as a game's subclass shares their object. */
function findPublicNames(program: ts.Program): Set<string> {
  const checker = program.getTypeChecker();
  const names = new Set<string>();
  const types = new Set<ts.Type>();
  for (const entry of program.getRootFileNames()) {
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!)) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      types.add(checker.getTypeOfSymbol(symbol)).add(checker.getDeclaredTypeOfSymbol(symbol));
    }
  }
  for (const type of types) {
    const reached = [type.getConstraint(), type.getStringIndexType(), type.getNumberIndexType()];
    if (type.isUnionOrIntersection()) reached.push(...type.types);
    if ((type as ts.TypeReference).target) reached.push(...((type as ts.TypeReference).typeArguments ?? []));
    if (type.symbol?.declarations?.some(isInSource) || (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped) {
      for (const member of type.getProperties()) {
        names.add(member.name);
        const modifiers = member.valueDeclaration ? ts.getCombinedModifierFlags(member.valueDeclaration) : 0;
        if (!(modifiers & ts.ModifierFlags.Private)) reached.push(checker.getTypeOfSymbol(member));
      }
      for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
        reached.push(signature.getReturnType(), ...signature.parameters.map((one) => checker.getTypeOfSymbol(one)));
      }
    }
    for (const next of reached) if (next) types.add(next);
  }
  return names;
}

function isInSource(node: ts.Node): boolean {
  return !node.getSourceFile().isDeclarationFile;
}

function walk(node: ts.Node, visit: (node: ts.Node) => void): void {
  visit(node);
  node.forEachChild((child) => walk(child, visit));
}

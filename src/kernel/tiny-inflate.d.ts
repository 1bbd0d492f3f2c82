declare module 'tiny-inflate' {
  export default function inflate<Target extends Uint8Array>(source: Uint8Array, target: Target): Target;
}

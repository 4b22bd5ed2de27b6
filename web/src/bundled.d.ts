// What `web/bundle.js` provides.

declare const WORKER_SOURCE: string;
/** A digest of the files of this build. */
declare const BUILD: string;

declare module "*.txt" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.toml" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.tmx" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.png" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

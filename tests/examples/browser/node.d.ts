// What mouse.js uses of Node.js, so that it can be checked without Node's own type package.
declare const process: { argv: string[]; exitCode: number };
declare function require(name: string): any;
declare module "child_process";
declare module "fs";
declare module "url";

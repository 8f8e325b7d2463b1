// What embed.ts provides.

declare module "embedded:worker" {
  const code: string;
  export default code;
}

/** The parameters that a literal path names. For any other path they are `unknown`, as in Fastify. */
export type PathParams<Path> = [NamesIn<Path>] extends [never]
  ? unknown
  : {
      [Name in NamesIn<Path> as WithoutMark<Name>]: Name extends `${string}?`
        ? string | undefined
        : string;
    };

type NamesIn<Path> = Path extends `${string}:${infer Rest}` ? NameAt<Rest> | NamesIn<Rest> : never;

type NameAt<Text, Name extends string = ''> = Text extends `${infer First}${infer Rest}`
  ? First extends '/' | '(' | '-' | '.' | ':'
    ? Name
    : NameAt<Rest, `${Name}${First}`>
  : Name;

type WithoutMark<Name> = Name extends `${infer Bare}?` ? Bare : Name;

// Each section has a process of its own, so that none inherits another's heap or compiled code.
const { measure } = await import(`./${process.argv[2]}.ts`);
for await (const figure of measure()) console.log(JSON.stringify(figure));

/** True for an object literal or a module, from any realm. False for an instance of a class. */
export function isPlainObject(object: object): boolean {
  const prototype = Object.getPrototypeOf(object);
  return prototype === null || isObjectPrototype(prototype);
}

/** What `Object.entries` gives, and the methods and properties that it misses: inherited ones. */
export function membersOf(object: object): Map<string, unknown> {
  const names = new Set(Object.keys(object));
  for (
    let level = object;
    level && !isObjectPrototype(level);
    level = Object.getPrototypeOf(level)
  ) {
    for (const name of Object.getOwnPropertyNames(level)) {
      if (name !== 'constructor' && name !== '__esModule') names.add(name);
    }
  }
  return new Map(Array.from(names, (name) => [name, Reflect.get(object, name)]));
}

// Not a comparison with ours: each realm, such as a Jest test file, has one of its own.
function isObjectPrototype(object: object): boolean {
  return Object.getPrototypeOf(object) === null && Object.hasOwn(object, 'isPrototypeOf');
}

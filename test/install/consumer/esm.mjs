import receive from './receive.cjs';

await receive((name) => import(name));

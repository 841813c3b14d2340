require('./receive.cjs')(require);

import type { ProviderDefinition } from '@hookonce/core';
import { ISO_TIME, numberFrom } from '../shared/sample-values.ts';

export const samples: ProviderDefinition['samples'] = {
  types: ['orders/create', 'orders/paid', 'products/update'],
  payload(type, id) {
    const number = numberFrom(id);
    const resource = type.startsWith('products/') ? 'Product' : 'Order';
    return {
      id: number,
      admin_graphql_api_id: `gid://shopify/${resource}/${number}`,
      updated_at: ISO_TIME,
    };
  },
  headers: () => ({
    'X-Shopify-Shop-Domain': 'example.myshopify.com',
    'X-Shopify-API-Version': '2026-01',
    'X-Shopify-Triggered-At': ISO_TIME,
  }),
};

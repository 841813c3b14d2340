import { dashboard } from '@hookonce/dashboard/fetch';
import { inbox } from '../../shared-inbox';

const handler = dashboard({ inbox, prefix: '/admin', authorize: () => ({ role: 'viewer' }) });

export { handler as GET, handler as POST };

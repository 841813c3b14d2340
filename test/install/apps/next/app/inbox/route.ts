import { webhook } from '@hookonce/core/fetch';
import { signclad } from '@hookonce/providers';
import { inbox } from '../shared-inbox';

export const POST = webhook({
  provider: signclad(),
  secret: () => process.env.SIGNCLAD_SECRET,
  inbox,
  namespace: 'contracts',
});

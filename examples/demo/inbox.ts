import { scenario } from '@hookonce/core/testing';
import { PROVIDERS, startService } from './service.ts';

const subject = 'contract-1';

/** One contract's events come shuffled and repeated, and its last one fails until it is replayed. */
export async function showInbox(): Promise<boolean> {
  const service = await startService();
  const { inbox, documents, outages } = service;
  const report = (): string => {
    const { status, signers = [] } = documents.get(subject) ?? {};
    const signed = signers.filter((signer) => signer.status === 'signed').length;
    console.log(
      `The app has the contract as "${status}", signed by ${signed} of ${signers.length}.\n`,
    );
    return `${status} ${signed}`;
  };

  console.log(
    "One contract's events arrive shuffled, most of them twice. The PDF archive is down.",
  );
  outages.set(subject, Infinity);
  for (const event of scenario(PROVIDERS.contracts, 'completed', { subject, seed: 3 })) {
    const send = (): Promise<string> => service.send('contracts', { tenant: 'acme', ...event });
    const answer = await send();
    // A copy of a failed event would queue it again, which is left to the replay.
    const again = event.type === 'document_completed' ? '' : `, then ${await send()}`;
    console.log(`  ${event.type.padEnd(20)}${answer}${again}`);
  }
  await service.settled();

  for (const item of (await inbox.list({ state: 'failed' })).items) {
    const error = (await inbox.get(item))?.attempts.at(-1)?.error?.split('\n')[0];
    console.log(`\n${item.type} failed ${item.attempt} times, and is kept.\n  ${error}`);
  }
  const before = report();

  outages.delete(subject);
  const replayed = await inbox.replay({ state: 'failed' });
  console.log(
    `The archive is back. inbox.replay({ state: 'failed' }) queues ${replayed} event again.`,
  );
  await service.settled();
  const after = report();

  const { done, failed } = await inbox.count();
  console.log(`${done} events done, ${failed} failed.`);
  await service.close();
  return before === 'in_progress 2' && after === 'completed 2' && failed === 0;
}

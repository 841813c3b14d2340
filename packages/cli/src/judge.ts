import {
  type Answer,
  createReceiver,
  type DeliveryResult,
  type ReceiverOptions,
  type ReceiverRequest,
} from '@hookonce/core';

export interface Judgement extends DeliveryResult {
  answer: Answer;
  /** Why it was refused. */
  message: string | undefined;
}

/** What a real receiver makes of one request. */
export async function judge(
  options: ReceiverOptions<object, Record<never, never>, ReceiverRequest>,
  request: ReceiverRequest,
): Promise<Judgement> {
  let result: DeliveryResult | undefined;
  let message: string | undefined;
  const answer = await createReceiver({
    store: false,
    ...options,
    onError(error) {
      message = error.message;
    },
    onResult(reported) {
      result = reported;
    },
  }).handle(request, () => {});
  return { ...(result as DeliveryResult), answer, message };
}

import type { HookonceError } from '../errors.ts';
import type { Inbox } from '../inbox/inbox.ts';
import { type HasIntake, type Intake, OPEN_INTAKE } from '../inbox/intake.ts';
import type { Admission } from '../run/admission.ts';
import type { Settings } from './settings.ts';

/** The inbox's intake for this endpoint, held to `maxInFlight` and `close()`. */
export function openIntake(inbox: Inbox, settings: Settings, admission: Admission): Intake {
  const intake = (inbox as Inbox & HasIntake)[OPEN_INTAKE](settings);
  return {
    ...intake,
    refusal: () => admission.refusal() ?? intake.refusal(),
    async accept(delivery) {
      if (admission.refusal())
        return delivery.events.map(() => admission.refusal() as HookonceError);
      const leave = admission.enter();
      const endings = await intake.accept(delivery);
      leave();
      return endings;
    },
  };
}

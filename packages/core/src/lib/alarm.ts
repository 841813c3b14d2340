/** A sleep that can be cut short. A ring while nobody sleeps cuts the next one short. */
export class Alarm {
  hasRung = false;
  #wake: (() => void) | undefined;

  ring(): void {
    this.hasRung = true;
    this.#wake?.();
  }

  async sleep(ms: number): Promise<void> {
    if (this.hasRung) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, ms);
    });
    this.#wake = undefined;
    clearTimeout(timer);
  }
}

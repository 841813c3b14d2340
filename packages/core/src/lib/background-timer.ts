/** A timer that does not keep the process alive. */
export function backgroundTimer(callback: () => void, ms: number): NodeJS.Timeout {
  const timer = setTimeout(callback, ms);
  // Where timers are numbers, as in workerd and jsdom, there is no `unref`.
  timer.unref?.();
  return timer;
}

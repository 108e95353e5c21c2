/** An open page whose teacher may no longer see it. */

/**
 * Reloads it, which takes the students off the screen and says why, or leads to the login and back.
 * A proxy's own 404 is no such answer: it means that the server is away.
 * @param {{status: number, redirected: boolean, text: string} | null} answer
 */
export function leaveIfShutOut(answer) {
  const isGone = answer?.status === 404 && answer.text.includes('id="no-such-page"');
  const isShutOut = isGone || Boolean(answer?.redirected);
  if (isShutOut) location.reload();
  return isShutOut;
}

/** One call is in flight, and of those that come meanwhile only the last is made. */
export function latestWins<Request = void>(
  send: (request: Request) => Promise<unknown>,
  onError: (error: unknown) => void,
): (request: Request) => void {
  let waiting: { request: Request } | null = null;
  let isSending = false;
  async function drain(): Promise<void> {
    isSending = true;
    while (waiting) {
      const { request } = waiting;
      waiting = null;
      await send(request).catch(onError);
    }
    isSending = false;
  }
  return (request) => {
    waiting = { request };
    if (!isSending) void drain();
  };
}

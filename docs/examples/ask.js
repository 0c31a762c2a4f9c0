// Streams a request from a page, and resumes after a dropped connection. The idempotency key keeps a retry from
// making a second request.
async function ask(desk, token, text, onEvent) {
  const headers = {
    Authorization: `Bearer ${token}`,
    Accept: "text/event-stream",
    "Content-Type": "application/json",
    "Idempotency-Key": crypto.randomUUID(),
  };
  for (let failures = 0; failures < 10; failures++) {
    try {
      const reply = await fetch(`${desk}/requests`, { method: "POST", headers, body: JSON.stringify({ text }) });
      if (!reply.ok && reply.status < 500) throw new Error((await reply.json()).detail);
      const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", piece; reply.ok && !(piece = await reader.read()).done; ) {
        const lines = (rest + piece.value).split("\n");
        rest = lines.pop();
        for (const line of lines.filter((each) => each.startsWith("data: "))) {
          const event = JSON.parse(line.slice("data: ".length));
          if (event.seq) [headers["Last-Event-ID"], failures] = [event.seq, 0];
          onEvent(event);
          if (event.type === "final") return event.request;
        }
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error; // fetch reports a network failure as a TypeError
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
  throw new Error("The desk cannot be reached.");
}

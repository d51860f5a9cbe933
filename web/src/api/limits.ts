/** The server's bounds, so that a field stops where a refusal would begin. */
export const LIMITS = {
  key: 60,
  line: 200,
  fact: 200,
  sentence: 2000,
  secret: 4000,
  prompt: 32_000,
  message: 50_000,
  text: 1_000_000,
  guides: 10,
  attachments: 50,
  nodes: 200,
  candidates: 4,
  shotSeconds: 600,
  colours: 3,

  poster: { headline: 120, subline: 500, price: 40, offer: 100, brand: 60, date: 80, note: 300 },
};

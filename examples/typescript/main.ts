// Feeds the client real games, and prints its replies for Python to read.
import { cardsHeld, follow, reply, sittingOut } from "./client.js";
import { games } from "./games.js";

for (const [start, ...messages] of games) {
  const held = cardsHeld(start.view);
  for (const news of messages) {
    const { view, events } = news;
    if (sittingOut(news) && view.may_slap) throw new Error(`sat out at tick ${view.tick}`);
    for (const event of events) follow(held, event);
    if (`${held}` !== `${cardsHeld(view)}`) throw new Error(`lost count at tick ${view.tick}`);
    const message = reply(view, 0.4);
    if (message) console.log(JSON.stringify(message));
  }
}

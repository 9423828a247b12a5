// Trouble for one page: its link drops or stalls, or its tab is hidden, which moves host duty.

export function links({ history, pages }) {
  const stalls = [];

  function drop({ person, name }) {
    person.browser.link.cut();
    history.note(`${name} drops`);
    history.count("dropped links");
  }

  /** What is sent from now on is lost. The page finds out by itself, unless a later step ends the stall first. */
  function stall({ person, name }) {
    const end = person.browser.link.silence();
    stalls.push(() => {
      end();
      history.note(`the stall of ${name} ends`);
    });
    history.note(`${name} stalls`);
    history.count("stalled links");
  }

  function setVisible({ room, name }, visible) {
    room.setVisible(visible);
    history.note(`${name} is ${visible ? "shown" : "hidden"}`);
  }

  return {
    steps: [
      { weight: 3, run: drop },
      { weight: 2, run: stall },
      { weight: 1.5, run: () => stalls.shift()?.() },
      { weight: 2, by: "isHost", run: (page) => setVisible(page, false) },
      { weight: 6, run: (page) => setVisible(page, true) },
    ],
    watch({ room, name }) {
      for (const event of ["drop", "resume", "host", "start", "over", "close"]) {
        room.on(event, (detail) => history.note(`  ${name} hears ${event} ${JSON.stringify(detail) ?? ""}`));
      }
      room.on("host", () => room.isHost && history.count("host moves"));
    },
    calm() {
      for (const end of stalls.splice(0)) end();
      for (const { room } of pages()) room.setVisible(true);
    },
  };
}

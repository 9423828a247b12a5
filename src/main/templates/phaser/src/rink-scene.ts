import * as Phaser from "phaser";
import type { Player } from "roomhub";
import { DASH_SECONDS, GOAL, type Match, MIDDLE, PUCK_RADIUS, type Puck, RINK_RADIUS, SIZE } from "./rules.ts";

const FONT = { fontFamily: "system-ui, sans-serif", fontStyle: "bold", fontSize: 26 };
const HINT = { ...FONT, color: "#9fb4d8" };

interface PuckView {
  readonly whole: Phaser.GameObjects.Container;
  readonly disc: Phaser.GameObjects.Arc;
  readonly score: Phaser.GameObjects.Text;
  readonly label: Phaser.GameObjects.Text;
}

export class RinkScene extends Phaser.Scene {
  readonly #g: Match;
  readonly #pucks = new Map<string, PuckView>();

  constructor(g: Match) {
    super("rink");
    this.#g = g;
  }

  create(): void {
    this.add.circle(MIDDLE, MIDDLE, RINK_RADIUS + 22, 0x12294d);
    this.add.circle(MIDDLE, MIDDLE, RINK_RADIUS, 0xdff1fb).setStrokeStyle(8, 0x6cc4f5);
    this.add.circle(MIDDLE, MIDDLE, 150).setStrokeStyle(4, 0xb9ddf2);
    this.add.circle(MIDDLE, MIDDLE, 24, 0xb9ddf2);
    if (this.game.device.os.desktop) {
      this.add.text(MIDDLE, 4, "Arrows steer. Space dashes.", HINT).setOrigin(0.5, 0);
    }
    this.add.text(MIDDLE, SIZE - 2, `Push the others off. First to ${GOAL} wins.`, HINT).setOrigin(0.5, 1);
  }

  update(): void {
    // Reads the controls and runs the steps that are due. Then, if there is a match, it gives the view to draw.
    this.#g.tick((g) => {
      for (const player of g.players) this.#show(g, player);
      for (const [id, { whole }] of this.#pucks) {
        if (g.player(id)) continue;
        whole.destroy();
        this.#pucks.delete(id);
      }
    });
  }

  splash(x: number, y: number): void {
    // An effect can come before Phaser has started the scene.
    if (!this.sys.isActive()) return;
    const ring = this.add.circle(x, y, PUCK_RADIUS).setStrokeStyle(6, 0x6cc4f5);
    this.tweens.add({ targets: ring, scale: 3, alpha: 0, duration: 500, onComplete: () => ring.destroy() });
  }

  #show(g: Match, player: Player<Puck>): void {
    const { whole, disc, score, label } = this.#pucks.get(player.id) ?? this.#addPuck(player);
    whole.setPosition(player.x, player.y).setAlpha(player.away ? 0.4 : 1);
    // The rim comes back as the next dash does.
    disc.setStrokeStyle(5, 0x12294d, 1 - player.rest / DASH_SECONDS);
    score.setText(`${g.shared.score[player.id] ?? 0}`);
    label.setText(player.id === g.me.id ? "You" : player.name);
  }

  #addPuck({ id, color }: Player<Puck>): PuckView {
    const shadow = this.add.circle(0, 7, PUCK_RADIUS, 0x12294d, 0.2);
    const disc = this.add.circle(0, 0, PUCK_RADIUS, Phaser.Display.Color.ValueToColor(color).color);
    const score = this.add.text(0, 0, "", { ...FONT, fontSize: 32, color: "#0b0e17" }).setOrigin(0.5);
    const label = this.add
      .text(0, -PUCK_RADIUS - 4, "", { ...FONT, color: "#12294d", stroke: "#dff1fb", strokeThickness: 5 })
      .setOrigin(0.5, 1);
    const view = { whole: this.add.container(0, 0, [shadow, disc, score, label]), disc, score, label };
    this.#pucks.set(id, view);
    return view;
  }
}

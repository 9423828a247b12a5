// All that three.js does. It is told the interpolated players and state on each frame, and keeps none of its own.
import { ISLAND } from "./marble.js";
import * as THREE from "./three.js";

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(40);
let renderer, scores;

/** Waits for the first frame, so that a referee, which has no page, can import this file. */
function mount(el) {
  const label = (textContent, place) => {
    const style = `position:absolute;font-weight:700;text-shadow:0 1px 3px #000;${place}`;
    return el.appendChild(Object.assign(document.createElement("div"), { textContent, style }));
  };
  el.style.background = "linear-gradient(#1b1f55,#7a4a9e 60%,#ffa07a)";
  scores = label("", "top:12px;left:14px");
  try {
    renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  } catch {
    label("Marbles needs WebGL. Turn it on in this browser, or try another.", "inset:38% 24px auto;text-align:center");
    return;
  }
  renderer.domElement.style.cssText = "display:block;width:100%;height:100%";
  el.prepend(renderer.domElement);
  if (matchMedia("(pointer: fine)").matches) {
    label("Arrows or WASD roll · Space dashes · A fall costs two gems", "inset:auto 12px 14px;text-align:center");
  }
}

/** @returns {import("three").Mesh} */
function add(parent, geometry, material, y = 0) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.y = y;
  parent.add(mesh);
  return mesh;
}
const faceted = (color, more) => new THREE.MeshPhongMaterial({ color, flatShading: true, ...more });
const flat = (geometry) => geometry.rotateX(-Math.PI / 2);

const sun = new THREE.DirectionalLight("#fff2dc", 2);
sun.position.set(-6, 12, 8);
scene.add(sun, new THREE.HemisphereLight("#dfe6ff", "#ff9d7a", 1.3));
add(scene, new THREE.CylinderGeometry(ISLAND, ISLAND, 0.8, 48), faceted("#2a9d8f"), -1.45);
add(scene, new THREE.ConeGeometry(ISLAND - 0.4, 16, 11).rotateX(Math.PI), faceted("#9a78b8"), -9.85);
for (const radius of [2, 4.5, 7, ISLAND - 0.5]) {
  const color = radius > 7 ? "#ffd166" : "#35b3a3";
  add(scene, flat(new THREE.RingGeometry(radius - 0.2, radius + 0.2, 48)), faceted(color), -1.03);
}
const rocks = new THREE.Group();
for (let index = 0; index < 14; index++) {
  const rock = add(rocks, new THREE.IcosahedronGeometry(0.5 + (index % 4) * 0.35), faceted("#7b5fa3"));
  rock.position.setFromCylindricalCoords(15 + (index % 3) * 4, index * 2.4, -6 - (index % 5) * 2);
}
scene.add(rocks);

const BALL = new THREE.SphereGeometry(1, 24, 16);
const GEM = new THREE.OctahedronGeometry(0.6).scale(1, 1.4, 1);
const SHADOW = flat(new THREE.CircleGeometry(0.9, 20));
const HALO = flat(new THREE.RingGeometry(1.25, 1.45, 32));
const SHADE = new THREE.MeshBasicMaterial({ color: "#000", transparent: true, opacity: 0.25 });
const GOLD = faceted("#ffd43b", { emissive: "#8a5a00" });
const halo = add(scene, HALO, new THREE.MeshBasicMaterial({ color: "#fff" }));

/** A chequered skin shows the rolling. There is one for each colour. */
const skins = new Map();
function skin(color) {
  if (!skins.has(color)) {
    const ctx = Object.assign(document.createElement("canvas"), { width: 128, height: 64 }).getContext("2d");
    for (let tile = 0; ctx && tile < 8; tile++) {
      ctx.fillStyle = tile === 1 || tile === 7 ? "#fff" : color;
      ctx.fillRect((tile % 4) * 32, (tile >> 2) * 32, 32, 32);
    }
    const map = Object.assign(new THREE.CanvasTexture(ctx?.canvas), { colorSpace: THREE.SRGBColorSpace });
    skins.set(color, new THREE.MeshPhongMaterial({ map, shininess: 90, specular: "#888" }));
  }
  return skins.get(color);
}

/** Made anew on each frame, from shared geometry and materials: nothing is left behind when a player leaves. */
const pieces = new THREE.Group();
scene.add(pieces);
function place(geometry, material, { x, z }, y) {
  if (y >= 0) add(pieces, SHADOW, SHADE).position.set(x, -1, z);
  const mesh = add(pieces, geometry, material);
  mesh.position.set(x, y, z);
  return mesh;
}

function fit({ el, quality }) {
  const [width, height] = [el.clientWidth, el.clientHeight].map((side) => Math.ceil(side * quality.scale));
  const canvas = renderer.domElement;
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
  // An upright phone needs to stand further back.
  camera.position.set(0, 15, 23).multiplyScalar(Math.max(1, 1.18 / camera.aspect));
  camera.lookAt(0, -2, 0);
}

function showScores(g, goal) {
  const lines = g.players.map((p) => ({ color: p.color, text: `${p.name} ◆ ${g.shared.score[p.id] ?? 0}/${goal}` }));
  if (scores.textContent === lines.map(({ text }) => text).join("")) return;
  scores.replaceChildren();
  for (const { color, text } of lines) {
    Object.assign(scores.appendChild(document.createElement("div")), { textContent: text }).style.color = color;
  }
}

export function drawScene(g, goal) {
  if (!scores) mount(g.el);
  showScores(g, goal);
  if (!renderer) return;
  fit(g);
  pieces.clear();
  for (const gem of g.shared.gems) place(GEM, GOLD, gem, 0.3 + 0.2 * Math.sin(g.now * 3 + gem.x)).rotateY(g.now * 2);
  for (const p of g.players) {
    if (!p.away) place(BALL, skin(p.color), p, p.y).quaternion.set(p.qx, p.qy, p.qz, p.qw).normalize();
  }
  halo.position.set(g.me.x, -0.98, g.me.z);
  halo.visible = g.me.y === 0;
  rocks.rotation.y = g.now / 20;
  renderer.render(scene, camera);
}

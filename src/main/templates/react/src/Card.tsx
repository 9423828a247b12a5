const FACES = [
  { name: "sun", fill: "#f59f00", path: "M5 1a4 4 0 0 0 0 8a4 4 0 0 0 0-8" },
  { name: "square", fill: "#1c7ed6", path: "M1.5 1.5h7v7h-7z" },
  { name: "triangle", fill: "#2f9e44", path: "M5 1l4.3 7.6H.7z" },
  { name: "diamond", fill: "#0c8599", path: "M5 .5L8.5 5L5 9.5L1.5 5z" },
  { name: "heart", fill: "#e03131", path: "M5 9L1.4 5.2A2.4 2.4 0 0 1 5 2.2a2.4 2.4 0 0 1 3.6 3z" },
  { name: "star", fill: "#9c36b5", path: "M5 .6L7.8 9.1L.5 3.9h9L2.2 9.1z" },
  { name: "moon", fill: "#4c3fd0", path: "M5 1a4 4 0 1 0 4 4A3 3 0 0 1 5 1" },
  { name: "bolt", fill: "#e8590c", path: "M6.2 .5L1.8 5.7h2.7L3.8 9.5l4.4-5.2H5.5z" },
];

interface Props {
  index: number;
  face?: number;
  /** Of the player who has won it. */
  color?: string;
  disabled: boolean;
  onFlip(): void;
}

export function Card({ index, face, color, disabled, onFlip }: Props) {
  const look = face === undefined ? undefined : FACES[face % FACES.length];
  return (
    <button
      type="button"
      className={look ? "card up" : "card"}
      style={{ borderColor: color }}
      aria-label={`Card ${index + 1}${look ? `: ${look.name}` : ""}`}
      aria-disabled={disabled || !!look}
      onClick={onFlip}
    >
      <svg viewBox="0 0 10 10" aria-hidden="true">
        {look && <path d={look.path} fill={look.fill} />}
      </svg>
    </button>
  );
}

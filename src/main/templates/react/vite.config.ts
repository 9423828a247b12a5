import react from "@vitejs/plugin-react";
import roomhub from "roomhub/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [react(), roomhub()] });

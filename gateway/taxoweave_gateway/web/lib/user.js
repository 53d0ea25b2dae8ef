// Who is using the pages. Without keys, a reviewer's name is whatever this browser was told.

import { get } from "./api.js";

const ROLES = ["reader", "reviewer", "admin"];

export let user = null;

export async function loadUser() {
  const session = await get("session").catch((error) => {
    user = null;
    throw error;
  });
  const chosen = !session.signed_in && localStorage.getItem("reviewer");
  user = { ...session, name: chosen || session.name };
}

export const chooseName = (name) => localStorage.setItem("reviewer", name.trim());

export const may = (role) => ROLES.indexOf(user.role) >= ROLES.indexOf(role);

import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";
import en from "../../../examples/brief.txt?raw";
import zh from "../../../examples/brief.zh.txt?raw";
import photo from "../../../examples/photo.jpg";
import { upload } from "../api/assets";
import { newId } from "../api/client";
import { saveCanvas, sendMessage } from "../api/queries";
import { getT } from "../i18n";
import { toastError } from "../ui/Toasts";

export const example = { photo, briefs: { en: en.trim(), zh: zh.trim() } };

async function startBlank() {
  return `/canvas/${(await saveCanvas(newId())).id}`;
}

async function startExample() {
  const { language } = getT();
  const asset = await upload(new File([await (await fetch(photo)).blob()], "photo.jpg"));
  const canvas = await saveCanvas(newId());
  const conversationId = newId();
  const message = { id: newId(), text: example.briefs[language], asset_ids: [asset.id], language };
  await sendMessage(canvas.id, conversationId, message);
  return `/canvas/${canvas.id}/chat/${conversationId}`;
}

export function useStart() {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: (from: "blank" | "example") => (from === "blank" ? startBlank() : startExample()),
    onSuccess: (address) => navigate(address),
    onError: toastError,
  });
}

import type { MoneyOutput, Words } from "../api/schema";

const MOMENT = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const en = {
  language: "en" as keyof Words,
  say: (words: Words) => words.en,
  money: (amounts: MoneyOutput[]) => amounts.map((amount) => amount.text).join(" + "),
  list: (items: string[]) => items.join(", "),
  labelled: (label: string, value: string) => `${label}: ${value}`,
  unreachable: "Greenlight cannot be reached. Check that it is still running, then try again.",
  loading: "Loading…",
  close: "Close",
  cancel: "Cancel",
  retry: "Retry",
  undo: "Undo",
  connectModel: "Connect a model",
  remove: (name: string) => `Remove ${name}`,
  uploading: (name: string) => `Uploading ${name}`,
  viewLarge: (name: string) => `View ${name} large`,
  download: "Download original",
  save: "Save",
  seconds: (number: number) => `${number} s`,
  time: (moment: string) => new Date(moment).toLocaleString("en", MOMENT),
};

export const zh: typeof en = {
  language: "zh",
  say: (words) => words.zh,
  money: (amounts) => amounts.map((amount) => amount.text).join(" + "),
  list: (items) => items.join("、"),
  labelled: (label, value) => `${label}：${value}`,
  unreachable: "连不上 Greenlight，请确认它仍在运行，然后重试。",
  loading: "加载中…",
  close: "关闭",
  cancel: "取消",
  retry: "重试",
  undo: "撤销",
  connectModel: "连接模型",
  remove: (name) => `移除 ${name}`,
  uploading: (name) => `正在上传 ${name}`,
  viewLarge: (name) => `放大查看：${name}`,
  download: "下载原文件",
  save: "保存",
  seconds: (number) => `${number} 秒`,
  time: (moment) => new Date(moment).toLocaleString("zh", MOMENT),
};

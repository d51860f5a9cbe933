export const en = {
  jobs: {
    title: "Jobs",
    needYou: (number: number) => `${number} ${number === 1 ? "needs" : "need"} you`,
    empty: { title: "No jobs yet", text: "Every picture and clip that is generated on this canvas is listed here." },
    states: {
      queued: "Queued",
      submitting: "Sending",
      running: "Running",
      overdue: "Overdue",
      fetching: "Downloading",
      succeeded: "Made",
      failed: "Failed",
      cancelled: "Cancelled",
      undelivered: "Not downloaded",
      unknown: "Outcome unknown",
    },
    hints: {
      queued: "Not sent yet. It waits for its turn, or for a paused task to continue.",
      overdue: "It is taking longer than usual. A late result is still delivered.",
      undelivered: "It was made and charged. Only the download failed.",
      cancelWanted: "Cancelling. It was already sent, so it may still finish and be charged.",
      adopt: "The look-up found a likely match at the provider.",
      bill: "Or check your provider's bill and say what happened:",
    },
    checks: { overdue: "Check again", unknown: "Look it up", undelivered: "Download again, free" },
    controls: {
      cancel: "Cancel job",
      adopt: "Use the match",
      charged: "I was charged",
      not_charged: "I was not charged",
      give_up: "Give up",
    },
    charged: (amount: string) => `Charged ${amount}`,
    overEstimate: "Above its estimate",
    nodeDeleted: "Its node is deleted.",
    restore: "Restore the node",
    elapsed: (seconds: number) => spell(seconds, [" h", " min", " s"]),
    took: (time: string) => `Took ${time}`,
    long: (seconds: number) => `${seconds} s long`,
  },
};

export const zh: typeof en = {
  jobs: {
    title: "生成队列",
    needYou: (number) => `${number} 项待处理`,
    empty: { title: "还没有生成记录", text: "这张画布上生成的图片和视频都会列在这里。" },
    states: {
      queued: "排队中",
      submitting: "提交中",
      running: "生成中",
      overdue: "耗时过长",
      fetching: "下载中",
      succeeded: "已完成",
      failed: "生成失败",
      cancelled: "已取消",
      undelivered: "下载失败",
      unknown: "结果未知",
    },
    hints: {
      queued: "还没提交，正在等空位，或等暂停的任务继续。",
      overdue: "比平时慢了不少。结果即使晚到，也会照常送达。",
      undelivered: "已经生成并扣费，只是没能下载下来。",
      cancelWanted: "正在取消。请求已经发出，仍可能完成并扣费。",
      adopt: "在服务商那里查到一条记录，很可能就是它。",
      bill: "也可以核对服务商的账单，再选择实际情况：",
    },
    checks: { overdue: "再查一次", unknown: "向服务商查询", undelivered: "免费重新下载" },
    controls: { cancel: "取消生成", adopt: "就用这条", charged: "已扣费", not_charged: "未扣费", give_up: "放弃下载" },
    charged: (amount) => `实扣 ${amount}`,
    overEstimate: "高于预估",
    nodeDeleted: "所在节点已删除。",
    restore: "恢复节点",
    elapsed: (seconds) => spell(seconds, [" 小时", " 分", " 秒"]),
    took: (time) => `用时 ${time}`,
    long: (seconds) => `时长 ${seconds} 秒`,
  },
};

/** In its two largest units. */
function spell(seconds: number, units: string[]) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    (part, at) => `${Math.floor(part)}${units[at]}`,
  );
  const largest = seconds >= 3600 ? 0 : seconds >= 60 ? 1 : 2;
  return parts.slice(largest, largest + 2).join(" ");
}

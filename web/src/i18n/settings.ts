export const en = {
  settings: {
    title: "Settings",
    sections: {
      models: "Models",
      skills: "Skills",
      spending: "Spending",
      appearance: "Appearance",
    },
    usualCurrency: "USD",
    currencyHint: "Three letters, such as USD",
    skillsHint:
      "They teach the agent a method and give it no permission. Add any folder with a SKILL.md; nothing in it is ever run.",
    guideKinds: { role: "Role", skill: "Skill", own: "Yours" },
    addFolder: "Add a folder",
    addZip: "Add a zip",
    added: "Added",
    limitHint:
      "A limit covers all your canvases for a calendar month (UTC), chat included. Each currency is counted apart.",
    limit: "Monthly limit",
    addLimit: "Add a limit",
    removeLimit: "Remove this limit",
    left: (left: string, limit: string) => `${left} of ${limit} left this month`,
    confirmSmall: "Confirm small edits",
    confirmSmallHint:
      "When off, the agent moves and renames the nodes that you point to without asking. You can always undo it.",
    currency: "Currency",
    saved: "Saved",
    language: "Language",
    theme: "Theme",
    themes: { system: "System", light: "Light", dark: "Dark" },
  },
};

export const zh: typeof en = {
  settings: {
    title: "设置",
    sections: { models: "模型", skills: "技能", spending: "花费", appearance: "外观" },
    usualCurrency: "CNY",
    currencyHint: "三个字母，如 CNY",
    skillsHint: "技能只教智能体方法，不给它任何权限。带 SKILL.md 的文件夹都能添加，里面的脚本一律不会运行。",
    guideKinds: { role: "角色", skill: "技能", own: "我添加的" },
    addFolder: "添加文件夹",
    addZip: "添加 zip",
    added: "已添加",
    limitHint: "上限按自然月（UTC）计算，包含所有画布和对话费用，不同币种分开算。",
    limit: "每月上限",
    addLimit: "添加上限",
    removeLimit: "删除这条上限",
    left: (left, limit) => `本月还剩 ${left}，上限 ${limit}`,
    confirmSmall: "小改动也要我确认",
    confirmSmallHint: "关闭后，你让智能体移动或重命名节点时它会直接动手，随时可以撤销。",
    currency: "币种",
    saved: "已保存",
    language: "语言",
    theme: "主题",
    themes: { system: "跟随系统", light: "浅色", dark: "深色" },
  },
};

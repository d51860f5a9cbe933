"""Everything that the guided planner can say."""

from greenlight.core.wording import Words

LABELS = {
    "goal": Words(en="Goal", zh="目标"),
    "count": Words(en="How many", zh="数量"),
    "ratio": Words(en="Ratio", zh="比例"),
    "photo": Words(en="Photo", zh="照片"),
    "headline": Words(en="Headline", zh="标题"),
    "subline": Words(en="Subline", zh="副标题"),
    "price": Words(en="Price", zh="价格"),
    "offer": Words(en="Offer", zh="优惠"),
    "brand": Words(en="Brand", zh="品牌"),
    "date": Words(en="Date", zh="时间"),
    "note": Words(en="Small print", zh="小字"),
}

_LINES = {
    "needs_a_model": (
        "That needs a chat model. {why}\n\n"
        "Without one I can make posters. Attach a product photo and send lines such as `Headline: Autumn blend` and "
        "`Price: $12`. Subline, Offer, Brand, Date, Small print and Ratio work the same way.",
        "这需要对话模型。{why}\n\n"
        "没有模型时我只能做海报：附上商品照片，再发来 `标题：秋日特调`、`价格：¥19.9` 这样的内容即可。"
        "副标题、优惠、品牌、时间、小字、比例的写法相同。",
    ),
    "not_connected": ("None is connected. You can connect one in Settings.", "目前还没有连接，可以到设置里连接一个。"),
    "use_the_card": (
        "The card above is waiting for you. To change a word, send a line such as `Price: $12`. "
        "Anything else needs a chat model. {why}",
        "上面的卡片还在等你处理。想改文字，可以发来 `价格：¥19.9` 这样的一行；其他要求需要对话模型。{why}",
    ),
    # Indented, so that Markdown shows the user's words as they are.
    "unread": (
        "Without a chat model I only read labelled lines, so I have not used this:\n\n    {lines}",
        "没有对话模型时我只能读懂带标签的行，所以这些内容没有用上：\n\n    {lines}",
    ),
    "cut": ("I read only the first {most} characters of {name}.", "{name} 我只读了前 {most} 个字。"),
    "cannot": ("I could not do that. {reason}", "没能完成：{reason}"),
    "declined": (
        "Nothing was made. Send a line such as `Headline: …` when you want to go on.",
        "好的，没有做任何改动。想继续时，发来 `标题：…` 这样的一行即可。",
    ),
    "made": (
        "Done: {made} of {ordered} made. I cannot see pictures, so have a look before you publish.",
        "{made} 张海报已做好。我看不到画面，发布前请过目。",
    ),
    "partly_made": ("{made} of {ordered} made. What went wrong:", "{ordered} 张里做好了 {made} 张，没做成的原因："),
    "step_details": ("Fill in what is missing", "补齐信息"),
    "step_propose": ("Agree on the posters", "确认方案"),
    "step_make": ("Make the posters", "制作海报"),
    "headline": ("What should the headline say?", "海报的标题写什么？"),
    "price": (
        "What price should the poster show? Write it as it should appear.",
        "海报上写什么价格？请按要印的样子填写。",
    ),
    "no_price": ("No price", "不写价格"),
    "again": ("What should the {label} say instead?", "{label}改成什么？"),
    "unusable": ("What you gave before cannot be used here.", "之前给的内容在这里用不了。"),
    "replanned": ("You gave new details.", "你补充了新的内容。"),
    "too_long": ("At most {most} characters fit.", "最多只能放下 {most} 个字。"),
    "ratio": ("I cannot make the ratio “{ratio}”. Which should it be?", "做不了“{ratio}”这个比例，换成哪一种？"),
    "which_photo": ("Which photo shows the product?", "用哪张照片做主图？"),
    "no_photo_yet": (
        "There is no photo yet. Send one as an attachment, or go on without.",
        "还没有照片。可以把照片作为附件发来，也可以不用照片。",
    ),
    "no_photo": ("No photo", "不用照片"),
    "photo_purpose": ("Your photo, untouched", "你的原图，不做改动"),
    "poster": ("Poster {name}", "海报 {name}"),
    "one_poster": ("A poster: {headline}", "一张海报：{headline}"),
    "posters": ("{count} posters: {headline}", "{count} 张海报：{headline}"),
    "idea": (
        "Your words exactly as you gave them, set around your photo, uncropped, in colours taken from it. "
        "They are typeset on this computer and cost nothing.",
        "文字原样使用，照片完整保留不裁切，配色取自照片。海报在本机排版，不产生费用。",
    ),
    "idea_without_photo": (
        "Your words exactly as you gave them, with no photo. They are typeset on this computer and cost nothing.",
        "文字原样使用，不放照片。海报在本机排版，不产生费用。",
    ),
    "fewer": (
        "You asked for {asked}, but there are only {made} built-in compositions.",
        "你要的是 {asked} 张，但内置构图只有 {made} 种。",
    ),
}
LINES = {key: Words(en=en, zh=zh) for key, (en, zh) in _LINES.items()}

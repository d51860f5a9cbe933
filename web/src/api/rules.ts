// Generated from scripts/page_rules.py by `python3 run.py types`.

export const LIMITS = {
  "key": 60,
  "name": 60,
  "line": 200,
  "sentence": 2000,
  "text": 1000000,
  "rate": 1000000,
  "fact": 200,
  "address": 2000,
  "secret": 4000,
  "shortestPassword": 8,
  "prompt": 32000,
  "message": 50000,
  "guides": 10,
  "attachments": 50,
  "nodes": 200,
  "candidates": 4,
  "shotSeconds": 600,
  "colours": 3,
  "poster": {
    "headline": 120,
    "subline": 500,
    "price": 40,
    "offer": 100,
    "brand": 60,
    "date": 80,
    "note": 300
  }
} as const;

export const ROLES = {
  "poster": [
    "product",
    "scene",
    "logo"
  ],
  "image": [
    "product",
    "character",
    "scene",
    "logo",
    "style",
    "reference"
  ],
  "video": [
    "product",
    "character",
    "scene",
    "logo",
    "style",
    "reference",
    "first_frame",
    "last_frame"
  ]
} as const;

export const QUALITIES = [
  "low",
  "medium",
  "high"
] as const;

export const WIDTH = 320 as const;

export const GAP = 56 as const;

export const ASPECTS = {
  "text": 1.6,
  "group": 1.6,
  "subject": 1.6,
  "fact": 3.2,
  "audio": 2.5
} as const;

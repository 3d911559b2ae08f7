PRAGMA user_version = 1;
CREATE TABLE parts (
    owner TEXT NOT NULL, name TEXT NOT NULL, part TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (owner, name, part)
);
INSERT INTO parts VALUES ('local', 'Cache', 'file', CAST('a,b,label,gap
Turn it on.,Turn it off.,0,2
Log in.,Sign in.,1,5
' AS BLOB));
INSERT INTO parts VALUES ('local', 'Cache', 'state', CAST('{
 "file": "cache.csv",
 "sha256": {"file": "006b478f52c4cb5a8122224ccb1693e09f4b046b61cdbc1828910dde1e7b6365"},
 "reading": {
  "a": null,
  "b": null,
  "label": null,
  "id": null,
  "text": null,
  "scores": [
   "gap:lower"
  ],
  "sheet": null,
  "header": null,
  "encoding": null,
  "separator": null,
  "quotes": null,
  "positive": null,
  "cutoff": null
 },
 "choices": {
  "precision": 95.0,
  "measure": "gap",
  "reject": 6.0,
  "accept": 3.0,
  "thresholds": "tuned,gap=5.5,guard=0.16,jaccard=0.25"
 },
 "models": [
  {
   "recipe": {
    "name": "guard",
    "own_score": "gap",
    "precision": 0.95,
    "directed": false,
    "data": "data:0"
   },
   "model": "{\"format\": \"sentsim-model\", \"version\": 2, \"id\": \"guard\", \"title\": \"guard\", \"summary\": \"A guard with two curves.\", \"data\": \"no pairs\", \"trained_on\": [], \"threshold\": 0.6, \"settings\": {}, \"corpus\": \"reference\", \"intercept\": 0.5, \"curves\": {\"own_score\": {\"values\": [0.0, 1.0], \"adds\": [-2.0, 2.0]}, \"plain_conflict\": {\"values\": [0.0, 1.0], \"adds\": [0.0, -8.0]}}, \"own_score\": \"gap\"}",
   "summary": "A sample.",
   "results": {
    "title": "guard",
    "headings": {
     "recall": "Recall"
    },
    "signature": "",
    "notes": [
     "A sample."
    ],
    "rows": [
     {
      "recall": 0.5
     }
    ],
    "columns": [
     "recall"
    ]
   },
   "changed": null
  }
 ]
}' AS BLOB));

PRAGMA user_version = 3;
CREATE TABLE parts (
    owner TEXT NOT NULL, name TEXT NOT NULL, part TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (owner, name, part)
);
INSERT INTO parts VALUES ('local', 'Tickets', 'texts', CAST('Log in.' AS BLOB));
INSERT INTO parts VALUES ('local', 'Tickets', 'state', CAST('{
 "version": 3,
 "models": [],
 "files": {"texts": "tickets.txt"},
 "choices": {"m": "embedding", "t:embedding": "0.8", "alpha": "0.3"},
 "sha256": {"texts": "395355ef1249d690a3706cc9731fea645f1425daeffe24809ef51bfcdf3d5d41"}
}' AS BLOB));

-- A store in format 1. Every later release must open it whole.
CREATE TABLE marks (
    owner TEXT NOT NULL, pair TEXT NOT NULL, tags TEXT NOT NULL, note TEXT NOT NULL, label INTEGER,
    a TEXT NOT NULL, b TEXT NOT NULL, PRIMARY KEY (owner, pair)
);
INSERT INTO marks VALUES ('local', '071c89c65e6bb3885b5c8dcd3a609e8b3404746d90a3a0f2ccd60c7851c0257d', '["odd"]', 'Café?', 1, 'Rain fell.', 'It rained.');
PRAGMA user_version = 1;

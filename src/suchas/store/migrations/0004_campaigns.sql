-- Kept for good. A campaign has its own copy of its pairs, so a rebuild takes nothing from it.

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    invitation TEXT NOT NULL UNIQUE,
    started TEXT NOT NULL,
    closed INTEGER NOT NULL,
    plan TEXT NOT NULL,         -- JSON
    root TEXT NOT NULL,         -- the key of its branch, or nothing
    synced INTEGER NOT NULL     -- the last of the owner's changes that its known pairs hold
);

CREATE TABLE campaign_pairs (
    id INTEGER PRIMARY KEY,     -- also the order in which untouched pairs come into play
    campaign INTEGER NOT NULL REFERENCES campaigns,
    narrower TEXT NOT NULL,
    narrower_label TEXT NOT NULL,
    broader TEXT NOT NULL,
    broader_label TEXT NOT NULL,
    lot TEXT NOT NULL,          -- why it is here: see model.campaign.Lot
    pool TEXT NOT NULL,
    truth INTEGER,              -- of a known pair
    outcome TEXT NOT NULL,      -- right, wrong, split or nothing yet
    UNIQUE (campaign, narrower, broader)
);
CREATE INDEX pairs_by_pool ON campaign_pairs (campaign, pool, lot);

-- Broader terms for the wrong side of a brick.
CREATE TABLE foils (campaign INTEGER NOT NULL REFERENCES campaigns, key TEXT NOT NULL, label TEXT NOT NULL, inside INTEGER NOT NULL);

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    code_hash TEXT NOT NULL UNIQUE,
    background TEXT NOT NULL,   -- JSON: an answer, or nothing, for each question
    sensitivity REAL NOT NULL,
    specificity REAL NOT NULL,
    UNIQUE (campaign, folded_name)
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL,
    phase TEXT NOT NULL,        -- playing, correcting or closed
    touched REAL NOT NULL,      -- seconds since 1970
    answers INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_by_player ON games (player);
CREATE INDEX open_games ON games (touched) WHERE phase != 'closed';

-- Each pair that a player was shown, with the answer. The key sees to it that none is shown twice.
CREATE TABLE deals (
    pair INTEGER NOT NULL REFERENCES campaign_pairs,
    player INTEGER NOT NULL REFERENCES players,
    game INTEGER NOT NULL REFERENCES games,
    item INTEGER NOT NULL,      -- the brick, ship or question, counted from 0
    side INTEGER NOT NULL,      -- 1 for the right of a brick's two pairs, else 0
    answer INTEGER,
    time TEXT,
    corrected INTEGER NOT NULL DEFAULT 0,
    final INTEGER NOT NULL DEFAULT 0,   -- its game is closed, and it counts as a vote
    points INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (pair, player)
) WITHOUT ROWID;
CREATE INDEX deals_by_game ON deals (game, item, side);
CREATE INDEX deals_by_player ON deals (player);

-- A project built from examples/instruments/programmes.jsonl, with scripted decisions and players.
PRAGMA application_id = 1937073000;
PRAGMA user_version = 7;
BEGIN TRANSACTION;
CREATE TABLE aliases (alias TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE arrangement (revision INTEGER NOT NULL, edition INTEGER NOT NULL, title TEXT NOT NULL);
INSERT INTO "arrangement" VALUES(10,5,'Music');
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
INSERT INTO "campaign_pairs" VALUES(1,1,'oboe','oboe','woodwind instrument','woodwind instrument','known','known',1,'');
INSERT INTO "campaign_pairs" VALUES(2,1,'polka','polka','dance','dance','known','known',1,'');
INSERT INTO "campaign_pairs" VALUES(3,1,'banjo','banjo','instrument','instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(4,1,'ukulele','ukulele','instrument','instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(5,1,'waltz','waltz','dance','dance','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(6,1,'cymbal','cymbal','percussion instrument','percussion instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(7,1,'trombone','trombone','brass instrument','brass instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(8,1,'string quartet','string quartet','quartet','quartet','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(9,1,'woodwind instrument','woodwind instrument','instrument','instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(10,1,'theremin','theremin','electronic instrument','electronic instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(11,1,'brass instrument','brass instrument','instrument','instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(12,1,'synthesizer','synthesizer','electronic instrument','electronic instrument','sample','target',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(13,1,'electronic instrument','electronic instrument','instrument','instrument','assumed','known',1,'');
INSERT INTO "campaign_pairs" VALUES(14,1,'percussion instrument','percussion instrument','instrument','instrument','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(15,1,'bassoon','bassoon','woodwind instrument','woodwind instrument','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(16,1,'clarinet','clarinet','woodwind instrument','woodwind instrument','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(17,1,'cornet','cornet','brass instrument','brass instrument','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(18,1,'trumpet','trumpet','brass instrument','brass instrument','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(19,1,'mazurka','mazurka','dance','dance','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(20,1,'tango','tango','dance','dance','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(21,1,'xylophone','xylophone','percussion instrument','percussion instrument','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(22,1,'timpani','timpani','percussion instrument','percussion instrument','doubtful','done',NULL,'right');
INSERT INTO "campaign_pairs" VALUES(23,1,'woodwind instrument','woodwind instrument','oboe','oboe','assumed','known',0,'');
INSERT INTO "campaign_pairs" VALUES(24,1,'dance','dance','polka','polka','assumed','known',0,'');
INSERT INTO "campaign_pairs" VALUES(25,1,'instrument','instrument','electronic instrument','electronic instrument','assumed','known',0,'');
INSERT INTO "campaign_pairs" VALUES(26,1,'instrument','instrument','percussion instrument','percussion instrument','assumed','known',0,'');
INSERT INTO "campaign_pairs" VALUES(27,1,'percussion instrument','percussion instrument','timpani','timpani','assumed','known',0,'');
CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    invitation TEXT NOT NULL UNIQUE,
    started TEXT NOT NULL,
    closed INTEGER NOT NULL,
    plan TEXT NOT NULL,         -- JSON
    root TEXT NOT NULL,         -- the key of its branch, or nothing
    synced INTEGER NOT NULL     -- the last of the owner's changes that its known pairs hold
);
INSERT INTO "campaigns" VALUES(1,'Bul5AdOrJ9paslUxQlQXEw','2026-12-31T12:31:15+00:00',0,'{"title":"Music","root":"","instances":false,"evidence":false,"rule":"weighted","agree":5,"target":100,"reserve":100,"sample":150,"questions":[{"text":"How well do you know the subject?","choices":["Expert","Somewhat","Hardly"]},{"text":"Is English your first language?","choices":["Yes","No"]}]}','',6);
CREATE TABLE changes (
    id INTEGER PRIMARY KEY,     -- the highest is the project's revision
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    source TEXT NOT NULL,       -- owner or players
    tab TEXT NOT NULL,          -- the browser tab or the sheet that it came from, if any
    summary TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    about INTEGER REFERENCES changes
);
INSERT INTO "changes" VALUES(1,'2026-12-31T12:31:15+00:00','owner','owner','','Set the title to Music',0,NULL);
INSERT INTO "changes" VALUES(2,'2026-12-31T12:31:15+00:00','owner','owner','','polka is a kind of dance',0,NULL);
INSERT INTO "changes" VALUES(3,'2026-12-31T12:31:15+00:00','owner','owner','','oboe is a kind of woodwind instrument',0,NULL);
INSERT INTO "changes" VALUES(4,'2026-12-31T12:31:15+00:00','owner','owner','','trombone is not a kind of brass instrument',1,NULL);
INSERT INTO "changes" VALUES(5,'2026-12-31T12:31:15+00:00','owner','owner','','Undid: trombone is not a kind of brass instrument',0,4);
INSERT INTO "changes" VALUES(6,'2026-12-31T12:31:15+00:00','owner','owner','','Changed the definition of waltz',0,NULL);
INSERT INTO "changes" VALUES(7,'2026-12-31T12:31:15+00:00','the players of campaign 1','players','','Settled by play: 19 right',0,NULL);
INSERT INTO "changes" VALUES(8,'2026-12-31T12:31:15+00:00','owner','owner','','Renamed tango to Argentine tango',0,NULL);
INSERT INTO "changes" VALUES(9,'2026-12-31T12:31:15+00:00','owner','owner','','Merged cornet into trumpet',0,NULL);
INSERT INTO "changes" VALUES(10,'2026-12-31T12:31:15+00:00','owner','owner','','Removed mazurka',0,NULL);
CREATE TABLE concept_documents (key TEXT PRIMARY KEY, documents BLOB NOT NULL);
INSERT INTO "concept_documents" VALUES('banjo',X'78016362606060046200001C0004');
INSERT INTO "concept_documents" VALUES('bassoon',X'7801636460606004620000140003');
INSERT INTO "concept_documents" VALUES('brass instrument',X'7801636060606001620000180005');
INSERT INTO "concept_documents" VALUES('clarinet',X'7801636460606004620000140003');
INSERT INTO "concept_documents" VALUES('cymbal',X'78016360606060046200000C0002');
INSERT INTO "concept_documents" VALUES('electronic instrument',X'7801636060606001620000180005');
INSERT INTO "concept_documents" VALUES('instrument',X'7801636060606084621E20CD02C4CC400C0000F80016');
INSERT INTO "concept_documents" VALUES('oboe',X'7801636460606004620000140003');
INSERT INTO "concept_documents" VALUES('percussion instrument',X'7801636060606001620000180005');
INSERT INTO "concept_documents" VALUES('polka',X'78016362606060046200001C0004');
INSERT INTO "concept_documents" VALUES('quartet',X'7801636460606002620000180004');
INSERT INTO "concept_documents" VALUES('string quartet',X'7801636460606002620000180004');
INSERT INTO "concept_documents" VALUES('synthesizer',X'78016360606060046200000C0002');
INSERT INTO "concept_documents" VALUES('tango',X'78016362606060046200001C0004');
INSERT INTO "concept_documents" VALUES('theremin',X'78016360606060046200000C0002');
INSERT INTO "concept_documents" VALUES('timpani',X'78016360606060046200000C0002');
INSERT INTO "concept_documents" VALUES('trombone',X'78016360606060046200000C0002');
INSERT INTO "concept_documents" VALUES('ukulele',X'78016362606060046200001C0004');
INSERT INTO "concept_documents" VALUES('waltz',X'7801636260606002620000200005');
INSERT INTO "concept_documents" VALUES('woodwind instrument',X'7801636460606001620000200006');
INSERT INTO "concept_documents" VALUES('xylophone',X'78016360606060046200000C0002');
INSERT INTO "concept_documents" VALUES('dance',X'780163626060600762000034000A');
INSERT INTO "concept_documents" VALUES('trumpet',X'7801636060606002620000100003');
CREATE TABLE concepts (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    other_labels TEXT NOT NULL, -- one a line
    definition TEXT NOT NULL,
    instance INTEGER NOT NULL,
    frequency INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    size INTEGER NOT NULL,
    notes TEXT NOT NULL,        -- JSON
    related TEXT NOT NULL,      -- keys, one a line
    parents INTEGER NOT NULL,
    children INTEGER NOT NULL,
    search TEXT NOT NULL        -- its labels, folded, each between line breaks
) WITHOUT ROWID;
INSERT INTO "concepts" VALUES('c0a0b73a8ff2','xylophone','xylophone','','',0,1,1,0,'{}','',1,0,'
xylophone

');
INSERT INTO "concepts" VALUES('c1af58db158b','clarinet','clarinet','','',0,1,1,0,'{}','',1,0,'
clarinet

');
INSERT INTO "concepts" VALUES('c2b5b5c18099','trombone','trombone','','',0,1,1,0,'{}','',1,0,'
trombone

');
INSERT INTO "concepts" VALUES('c2c221f79776','tango','Argentine tango','tango','',0,1,1,0,'{}','',1,0,'
argentine tango
tango
');
INSERT INTO "concepts" VALUES('c339ccb2a358','string quartet','string quartet','','',0,2,1,0,'{}','',1,0,'
string quartet

');
INSERT INTO "concepts" VALUES('c34af7ee20dd','oboe','oboe','','',0,1,1,0,'{}','',1,0,'
oboe

');
INSERT INTO "concepts" VALUES('c5e3e3194a7f','brass instrument','brass instrument','','',0,1,1,2,'{}','',1,2,'
brass instrument

');
INSERT INTO "concepts" VALUES('c64abfc7670c','waltz','waltz','','',0,2,1,0,'{"definition": "A dance in triple time."}','',1,0,'
waltz

');
INSERT INTO "concepts" VALUES('c6913d37107c','bassoon','bassoon','','',0,1,1,0,'{}','',1,0,'
bassoon

');
INSERT INTO "concepts" VALUES('c7fd44419757','cymbal','cymbal','','',0,1,1,0,'{}','',1,0,'
cymbal

');
INSERT INTO "concepts" VALUES('c853945b8503','electronic instrument','electronic instrument','','',0,2,1,2,'{}','',1,2,'
electronic instrument

');
INSERT INTO "concepts" VALUES('c8b32f3a25ac','quartet','quartet','','',0,2,1,1,'{}','',0,1,'
quartet

');
INSERT INTO "concepts" VALUES('c8d0f1a1133a','synthesizer','synthesizer','','',0,1,1,0,'{}','',1,0,'
synthesizer

');
INSERT INTO "concepts" VALUES('c935d77e8a95','percussion instrument','percussion instrument','','',0,1,1,3,'{}','',1,3,'
percussion instrument

');
INSERT INTO "concepts" VALUES('c9e4ab923f0a','banjo','banjo','','',0,1,1,0,'{}','',1,0,'
banjo

');
INSERT INTO "concepts" VALUES('cb2ad3cb95a3','timpani','timpani','','',0,1,1,0,'{}','',1,0,'
timpani

');
INSERT INTO "concepts" VALUES('cb551d810898','polka','polka','','',0,1,1,0,'{}','',1,0,'
polka

');
INSERT INTO "concepts" VALUES('cba102c19e87','theremin','theremin','','The theremin is an electronic instrument that is played without being touched.',0,1,1,0,'{}','',1,0,'
theremin

');
INSERT INTO "concepts" VALUES('cc359da3fc03','woodwind instrument','woodwind instrument','','',0,1,1,3,'{}','',1,3,'
woodwind instrument

');
INSERT INTO "concepts" VALUES('cc426987130b','dance','dance','','',0,3,1,3,'{}','',0,3,'
dance

');
INSERT INTO "concepts" VALUES('cde19b7da3eb','trumpet','trumpet','cornet','',0,2,1,0,'{}','',1,0,'
trumpet
cornet
');
INSERT INTO "concepts" VALUES('ce37624aa932','ukulele','ukulele','','',0,1,1,0,'{}','',1,0,'
ukulele

');
INSERT INTO "concepts" VALUES('cfa3474d9828','instrument','instrument','','',0,6,3,16,'{}','',0,6,'
instrument

');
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
INSERT INTO "deals" VALUES(1,1,1,21,0,1,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(1,2,2,21,0,1,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(1,3,3,21,0,1,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(2,1,1,3,0,1,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(2,2,2,10,0,1,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(2,3,3,5,0,1,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(3,1,1,14,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(3,2,2,3,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(3,3,3,11,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(4,1,1,15,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(4,2,2,6,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(4,3,3,10,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(5,1,1,1,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(5,2,2,11,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(5,3,3,6,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(6,1,1,6,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(6,2,2,16,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(6,3,3,19,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(7,1,1,13,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(7,2,2,20,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(7,3,3,1,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(8,1,1,4,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(8,2,2,8,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(8,3,3,15,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(9,1,1,17,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(9,2,2,4,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(9,3,3,12,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(10,1,1,10,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(10,2,2,2,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(10,3,3,4,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(11,1,1,18,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(11,2,2,5,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(11,3,3,13,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(12,1,1,9,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(12,2,2,1,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(12,3,3,3,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(14,1,1,16,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(14,2,2,7,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(14,3,3,9,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(15,1,1,19,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(15,2,2,23,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(15,3,3,23,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(16,1,1,20,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(16,2,2,22,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(16,3,3,22,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(17,1,1,12,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(17,2,2,19,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(17,3,3,0,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(18,1,1,11,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(18,2,2,18,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(18,3,3,2,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(19,1,1,2,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(19,2,2,12,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(19,3,3,7,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(20,1,1,0,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(20,2,2,9,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(20,3,3,8,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(21,1,1,8,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(21,2,2,17,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(21,3,3,20,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(22,1,1,7,0,1,'2026-12-31T12:31:15+00:00',0,1,1);
INSERT INTO "deals" VALUES(22,2,2,15,0,1,'2026-12-31T12:31:15+00:00',0,1,2);
INSERT INTO "deals" VALUES(22,3,3,18,0,1,'2026-12-31T12:31:15+00:00',0,1,3);
INSERT INTO "deals" VALUES(23,3,3,17,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(24,1,1,23,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(24,2,2,13,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(24,3,3,16,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(25,2,2,0,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(26,1,1,5,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(26,2,2,14,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(27,1,1,22,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
INSERT INTO "deals" VALUES(27,3,3,14,0,0,'2026-12-31T12:31:15+00:00',0,1,5);
CREATE TABLE decisions (
    change INTEGER NOT NULL REFERENCES changes,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    subject_label TEXT NOT NULL,
    object TEXT NOT NULL,
    object_label TEXT NOT NULL,
    value TEXT NOT NULL
);
INSERT INTO "decisions" VALUES(1,'title','','','','','Music');
INSERT INTO "decisions" VALUES(2,'right','polka','polka','dance','dance','');
INSERT INTO "decisions" VALUES(3,'right','oboe','oboe','woodwind instrument','woodwind instrument','');
INSERT INTO "decisions" VALUES(4,'wrong','trombone','trombone','brass instrument','brass instrument','');
INSERT INTO "decisions" VALUES(6,'definition','waltz','waltz','','','A dance in triple time.');
INSERT INTO "decisions" VALUES(7,'right','synthesizer','synthesizer','electronic instrument','electronic instrument','');
INSERT INTO "decisions" VALUES(7,'right','theremin','theremin','electronic instrument','electronic instrument','');
INSERT INTO "decisions" VALUES(7,'right','banjo','banjo','instrument','instrument','');
INSERT INTO "decisions" VALUES(7,'right','woodwind instrument','woodwind instrument','instrument','instrument','');
INSERT INTO "decisions" VALUES(7,'right','brass instrument','brass instrument','instrument','instrument','');
INSERT INTO "decisions" VALUES(7,'right','ukulele','ukulele','instrument','instrument','');
INSERT INTO "decisions" VALUES(7,'right','percussion instrument','percussion instrument','instrument','instrument','');
INSERT INTO "decisions" VALUES(7,'right','string quartet','string quartet','quartet','quartet','');
INSERT INTO "decisions" VALUES(7,'right','tango','tango','dance','dance','');
INSERT INTO "decisions" VALUES(7,'right','waltz','waltz','dance','dance','');
INSERT INTO "decisions" VALUES(7,'right','mazurka','mazurka','dance','dance','');
INSERT INTO "decisions" VALUES(7,'right','timpani','timpani','percussion instrument','percussion instrument','');
INSERT INTO "decisions" VALUES(7,'right','cymbal','cymbal','percussion instrument','percussion instrument','');
INSERT INTO "decisions" VALUES(7,'right','xylophone','xylophone','percussion instrument','percussion instrument','');
INSERT INTO "decisions" VALUES(7,'right','trumpet','trumpet','brass instrument','brass instrument','');
INSERT INTO "decisions" VALUES(7,'right','cornet','cornet','brass instrument','brass instrument','');
INSERT INTO "decisions" VALUES(7,'right','trombone','trombone','brass instrument','brass instrument','');
INSERT INTO "decisions" VALUES(7,'right','clarinet','clarinet','woodwind instrument','woodwind instrument','');
INSERT INTO "decisions" VALUES(7,'right','bassoon','bassoon','woodwind instrument','woodwind instrument','');
INSERT INTO "decisions" VALUES(8,'rename','tango','tango','','','Argentine tango');
INSERT INTO "decisions" VALUES(9,'merge','cornet','cornet','trumpet','trumpet','');
INSERT INTO "decisions" VALUES(10,'remove','mazurka','mazurka','dance','dance','');
CREATE TABLE documents (name TEXT PRIMARY KEY, title TEXT NOT NULL, year INTEGER) WITHOUT ROWID;
INSERT INTO "documents" VALUES('dance-night','Dance night',2024);
INSERT INTO "documents" VALUES('open-day','Open day',2025);
INSERT INTO "documents" VALUES('spring-concert','Spring concert',2024);
CREATE TABLE edited_terms (key TEXT PRIMARY KEY, target TEXT NOT NULL, label TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "edited_terms" VALUES('cornet','trumpet','trumpet');
INSERT INTO "edited_terms" VALUES('tango','tango','Argentine tango');
CREATE TABLE evidence (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    document TEXT NOT NULL,
    pattern TEXT NOT NULL,
    sentence TEXT NOT NULL,
    score REAL NOT NULL,
    page INTEGER,
    spans TEXT NOT NULL         -- start and end of the narrower term, the broader term and the pattern
);
INSERT INTO "evidence" VALUES('banjo','instrument','dance-night','BROADER such as NARROWER','Guests may try hand drums such as bongos and congas, and plucked string instruments such as the ukulele and the banjo.',0.912,NULL,'112 117 72 83 84 91');
INSERT INTO "evidence" VALUES('bassoon','woodwind instrument','spring-concert','BROADER such as NARROWER','The programme shows off woodwind instruments such as the oboe, the bassoon and the clarinet.',0.872,NULL,'67 74 24 44 45 52');
INSERT INTO "evidence" VALUES('bongo','hand drum','dance-night','BROADER such as NARROWER','Guests may try hand drums such as bongos and congas, and plucked string instruments such as the ukulele and the banjo.',0.634,NULL,'34 40 15 25 26 33');
INSERT INTO "evidence" VALUES('brass band','ensemble','spring-concert','BROADER including NARROWER','After the interval come larger ensembles, including the symphony orchestra and the brass band.',0.236,NULL,'83 93 31 40 42 51');
INSERT INTO "evidence" VALUES('clarinet','woodwind instrument','spring-concert','BROADER such as NARROWER','The programme shows off woodwind instruments such as the oboe, the bassoon and the clarinet.',0.884,NULL,'83 91 24 44 45 52');
INSERT INTO "evidence" VALUES('conga','hand drum','dance-night','BROADER such as NARROWER','Guests may try hand drums such as bongos and congas, and plucked string instruments such as the ukulele and the banjo.',0.519,NULL,'45 51 15 25 26 33');
INSERT INTO "evidence" VALUES('cornet','brass instrument','open-day','BROADER such as NARROWER','Children can hold brass instruments such as trumpets, cornets and trombones.',0.883,NULL,'54 61 18 35 36 43');
INSERT INTO "evidence" VALUES('cymbal','percussion instrument','open-day','BROADER including NARROWER','Teachers will also demonstrate percussion instruments, including timpani, xylophones and cymbals.',0.934,NULL,'89 96 31 53 55 64');
INSERT INTO "evidence" VALUES('mazurka','dance','dance-night','NARROWER and other BROADER','Waltzes, mazurkas and other dances will be taught beforehand.',0.898,NULL,'9 17 28 34 18 27');
INSERT INTO "evidence" VALUES('minuet','dance','dance-night','NARROWER is a BROADER','The minuet is a slow dance in triple time.',0.666,NULL,'4 10 21 26 11 15');
INSERT INTO "evidence" VALUES('oboe','woodwind instrument','spring-concert','BROADER such as NARROWER','The programme shows off woodwind instruments such as the oboe, the bassoon and the clarinet.',0.882,NULL,'57 61 24 44 45 52');
INSERT INTO "evidence" VALUES('polka','dance','dance-night','BROADER such as NARROWER','The band plays dances such as the waltz, the polka and the tango.',0.921,NULL,'45 50 15 21 22 29');
INSERT INTO "evidence" VALUES('string quartet','ensemble','spring-concert','NARROWER is a BROADER','A string quartet is an ensemble of two violins, a viola and a cello.',0.449,NULL,'2 16 23 31 17 22');
INSERT INTO "evidence" VALUES('symphony orchestra','ensemble','spring-concert','BROADER including NARROWER','After the interval come larger ensembles, including the symphony orchestra and the brass band.',0.543,NULL,'56 74 31 40 42 51');
INSERT INTO "evidence" VALUES('synthesizer','electronic instrument','open-day','NARROWER and other BROADER','Synthesizers and other electronic instruments are in the basement, where a MIDI keyboard is free to use.',0.874,NULL,'0 12 23 45 13 22');
INSERT INTO "evidence" VALUES('tango','dance','dance-night','BROADER such as NARROWER','The band plays dances such as the waltz, the polka and the tango.',0.913,NULL,'59 64 15 21 22 29');
INSERT INTO "evidence" VALUES('theremin','electronic instrument','open-day','NARROWER is a BROADER','The theremin is an electronic instrument that is played without being touched.',0.781,NULL,'4 12 19 40 13 18');
INSERT INTO "evidence" VALUES('timpani','percussion instrument','open-day','BROADER including NARROWER','Teachers will also demonstrate percussion instruments, including timpani, xylophones and cymbals.',0.92,NULL,'65 72 31 53 55 64');
INSERT INTO "evidence" VALUES('trombone','brass instrument','open-day','BROADER such as NARROWER','Children can hold brass instruments such as trumpets, cornets and trombones.',0.891,NULL,'66 75 18 35 36 43');
INSERT INTO "evidence" VALUES('trumpet','brass instrument','open-day','BROADER such as NARROWER','Children can hold brass instruments such as trumpets, cornets and trombones.',0.896,NULL,'44 52 18 35 36 43');
INSERT INTO "evidence" VALUES('ukulele','instrument','dance-night','BROADER such as NARROWER','Guests may try hand drums such as bongos and congas, and plucked string instruments such as the ukulele and the banjo.',0.931,NULL,'96 103 72 83 84 91');
INSERT INTO "evidence" VALUES('waltz','dance','dance-night','BROADER such as NARROWER','The band plays dances such as the waltz, the polka and the tango.',0.95,NULL,'34 39 15 21 22 29');
INSERT INTO "evidence" VALUES('waltz','dance','dance-night','NARROWER and other BROADER','Waltzes, mazurkas and other dances will be taught beforehand.',0.937,NULL,'0 7 28 34 18 27');
INSERT INTO "evidence" VALUES('xylophone','percussion instrument','open-day','BROADER including NARROWER','Teachers will also demonstrate percussion instruments, including timpani, xylophones and cymbals.',0.912,NULL,'74 84 31 53 55 64');
CREATE TABLE foils (campaign INTEGER NOT NULL REFERENCES campaigns, key TEXT NOT NULL, label TEXT NOT NULL, inside INTEGER NOT NULL);
INSERT INTO "foils" VALUES(1,'dance','dance',1);
INSERT INTO "foils" VALUES(1,'quartet','quartet',1);
INSERT INTO "foils" VALUES(1,'brass instrument','brass instrument',1);
INSERT INTO "foils" VALUES(1,'instrument','instrument',1);
INSERT INTO "foils" VALUES(1,'electronic instrument','electronic instrument',1);
INSERT INTO "foils" VALUES(1,'woodwind instrument','woodwind instrument',1);
INSERT INTO "foils" VALUES(1,'percussion instrument','percussion instrument',1);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL,
    phase TEXT NOT NULL,        -- playing, correcting or closed
    touched REAL NOT NULL,      -- seconds since 1970
    answers INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "games" VALUES(1,1,'quiz','closed',1.7987202755121967793e+09,24,44);
INSERT INTO "games" VALUES(2,2,'quiz','closed',1.79872027554958891868e+09,24,63);
INSERT INTO "games" VALUES(3,3,'quiz','closed',1.79872027559289813037e+09,24,82);
CREATE TABLE given_texts (name TEXT PRIMARY KEY, content BLOB NOT NULL);
INSERT INTO "given_texts" VALUES('text-e56ada',X'1F8B08000000000002037D92C14EE4300C86EF3C85D5F33042684FDC9090F6011689C36A0F6EEAB6D92671499CE916C4BBE3A4D00124F6D4D86E3EFFFE9DE746E89F3437D0FCF2E81C5048E45B4709523623A07E25DA30C063C62824E9008B0D9D863694105083D96260D0FF3801CF144046023A51D08B47B8FD82005B6EED9D807B9085E164D9D9A07CAC47AC640443CEB1427AA158B9A56F3CA103C39EC0611CB4B0CB3E68DDB8DC957EE5EFB4FA79E4B0024733920AD9B8A5D4464C095A0D8F70AFF11C7988E8159A465E7492BE8785B9ABF3AA3289D95390B33305C22DD361C3298D39EC78A3D26C20393607686C572C4E73F1E1D2703014A5E4C58AA3EA7E2DC187D24A18B5727D75FD43A389D685639734F3FBCFCBC5F3BEB6FBDABA2CC1E19AA043057C96B8A093A74DE3CC6E3A1B201806DE66F736E4B7CD4072BC6C1C9DBA6C75D62589F5748487822A267B7CCA71C26DFDACB0F8DE79B1FA8ADA02CFC3287AEA39D2584DFE99750149EFAE4A5DA124A15353CF725B56451B549D18B0BC863A5A361375EFEFE8BB5DE4293B52ADFB8231FCE50FF6578597C1AAAE4FDEDFD559F7FCFF8C7F05C8A322A62F030000');
INSERT INTO "given_texts" VALUES('text-57a3f8',X'1F8B08000000000002036D90314F03310C85FFCAD3CD47852AB1B0C2D20131D00D31F812432272F129CEA93D10FF1DBB62E8C0167FB1BEF792EFA1F3B90FF7181E522EB17145A08A2425626AA48A5CB5B775E6DA15BA8604523858B8EB8820ADDA0154A3519927A9AC3B1C9942E2A638E5524045059167711575C6C22DACAA59EAB57EB4219435E6FA819EE7856A1E71DE8A2CC9AD978CB0CD93E92C2131BA45F09C4DE297E0C2C13AD41CAEACB644DD1796421B472BD493AC1D135F62C45EC4718797AD9A4DF39797F62071F9FF4A5B686CB3E763226587234EDE0684A7C3E3019FBC4D422D7AF27B63EB2A589577C3882147FF6F59B8DE44DA9CF4DC0B3B7C36883FB8313563FBDBFD9D4D263C498B6AE4F5EDE71785DD7030B7010000');
CREATE TABLE imported (key TEXT PRIMARY KEY, id TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE label_proposals (
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    confidence REAL NOT NULL,
    documents INTEGER NOT NULL,
    document TEXT NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (key, label)
) WITHOUT ROWID;
CREATE TABLE local_labels (key TEXT NOT NULL, label TEXT NOT NULL, PRIMARY KEY (key, label)) WITHOUT ROWID;
CREATE TABLE moved_evidence (evidence INTEGER PRIMARY KEY, narrower TEXT NOT NULL, broader TEXT NOT NULL);
INSERT INTO "moved_evidence" VALUES(7,'trumpet','brass instrument');
CREATE TABLE outcomes (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    confidence REAL NOT NULL,
    basis TEXT NOT NULL,
    documents INTEGER NOT NULL,
    reason TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    status TEXT NOT NULL,
    verdict TEXT NOT NULL,
    worth REAL NOT NULL,        -- of a verdict; 0 where none is asked for
    PRIMARY KEY (narrower, broader)
) WITHOUT ROWID;
INSERT INTO "outcomes" VALUES('banjo','instrument',0.914,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('bassoon','woodwind instrument',0.876,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('bongo','hand drum',0.642,'stated',1,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('brass band','ensemble',0.244,'stated',1,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('brass instrument','instrument',0.921,'head',0,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('clarinet','woodwind instrument',0.887,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('conga','hand drum',0.528,'stated',1,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('cymbal','percussion instrument',0.936,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('dance','instrument',0.019,'inferred',0,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('electronic instrument','instrument',0.958,'head',0,'',0,'linked','',0.1997);
INSERT INTO "outcomes" VALUES('ensemble','dance',0.035,'inferred',0,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('hand drum','drum',0.805,'head',0,'only its head noun places this minor term',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('instrument','dance',0.025,'inferred',0,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('mazurka','dance',0.901,'stated',1,'a person removed mazurka',0,'rejected','right',0.0);
INSERT INTO "outcomes" VALUES('minuet','dance',0.674,'stated',1,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('oboe','woodwind instrument',0.885,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('percussion instrument','instrument',0.928,'head',0,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('polka','dance',0.923,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('string quartet','ensemble',0.459,'stated',1,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('string quartet','quartet',0.891,'head',0,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('symphony orchestra','ensemble',0.552,'stated',1,'its confidence is below 0.75',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('symphony orchestra','orchestra',0.788,'head',0,'only its head noun places this minor term',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('synthesizer','electronic instrument',0.878,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('tango','dance',0.915,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('theremin','electronic instrument',0.787,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('timpani','percussion instrument',0.923,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('trombone','brass instrument',0.894,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('trumpet','brass instrument',0.899,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('ukulele','instrument',0.933,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('waltz','dance',0.949,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('woodwind instrument','instrument',0.924,'head',0,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('xylophone','percussion instrument',0.914,'stated',1,'',1,'linked','right',0.0);
CREATE TABLE pairs (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    confidence REAL NOT NULL,
    basis TEXT NOT NULL,
    documents INTEGER NOT NULL,
    reason TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    PRIMARY KEY (narrower, broader)
) WITHOUT ROWID;
INSERT INTO "pairs" VALUES('banjo','instrument',0.914,'stated',1,'',0);
INSERT INTO "pairs" VALUES('bassoon','woodwind instrument',0.876,'stated',1,'',0);
INSERT INTO "pairs" VALUES('bongo','hand drum',0.642,'stated',1,'',0);
INSERT INTO "pairs" VALUES('brass band','ensemble',0.244,'stated',1,'',0);
INSERT INTO "pairs" VALUES('brass instrument','instrument',0.921,'head',0,'',0);
INSERT INTO "pairs" VALUES('clarinet','woodwind instrument',0.887,'stated',1,'',0);
INSERT INTO "pairs" VALUES('conga','hand drum',0.528,'stated',1,'',0);
INSERT INTO "pairs" VALUES('cornet','brass instrument',0.886,'stated',1,'',0);
INSERT INTO "pairs" VALUES('cymbal','percussion instrument',0.936,'stated',1,'',0);
INSERT INTO "pairs" VALUES('dance','instrument',0.019,'inferred',0,'',0);
INSERT INTO "pairs" VALUES('electronic instrument','instrument',0.958,'head',0,'',0);
INSERT INTO "pairs" VALUES('ensemble','dance',0.035,'inferred',0,'',0);
INSERT INTO "pairs" VALUES('hand drum','drum',0.805,'head',0,'',0);
INSERT INTO "pairs" VALUES('instrument','dance',0.025,'inferred',0,'',0);
INSERT INTO "pairs" VALUES('mazurka','dance',0.901,'stated',1,'',0);
INSERT INTO "pairs" VALUES('minuet','dance',0.674,'stated',1,'',0);
INSERT INTO "pairs" VALUES('oboe','woodwind instrument',0.885,'stated',1,'',0);
INSERT INTO "pairs" VALUES('percussion instrument','instrument',0.928,'head',0,'',0);
INSERT INTO "pairs" VALUES('polka','dance',0.923,'stated',1,'',0);
INSERT INTO "pairs" VALUES('string quartet','ensemble',0.459,'stated',1,'',0);
INSERT INTO "pairs" VALUES('string quartet','quartet',0.891,'head',0,'',0);
INSERT INTO "pairs" VALUES('symphony orchestra','ensemble',0.552,'stated',1,'',0);
INSERT INTO "pairs" VALUES('symphony orchestra','orchestra',0.788,'head',0,'',0);
INSERT INTO "pairs" VALUES('synthesizer','electronic instrument',0.878,'stated',1,'',0);
INSERT INTO "pairs" VALUES('tango','dance',0.915,'stated',1,'',0);
INSERT INTO "pairs" VALUES('theremin','electronic instrument',0.787,'stated',1,'',0);
INSERT INTO "pairs" VALUES('timpani','percussion instrument',0.923,'stated',1,'',0);
INSERT INTO "pairs" VALUES('trombone','brass instrument',0.894,'stated',1,'',0);
INSERT INTO "pairs" VALUES('trumpet','brass instrument',0.899,'stated',1,'',0);
INSERT INTO "pairs" VALUES('ukulele','instrument',0.933,'stated',1,'',0);
INSERT INTO "pairs" VALUES('waltz','dance',0.949,'stated',1,'',0);
INSERT INTO "pairs" VALUES('woodwind instrument','instrument',0.924,'head',0,'',0);
INSERT INTO "pairs" VALUES('xylophone','percussion instrument',0.914,'stated',1,'',0);
CREATE TABLE patterns (pattern TEXT NOT NULL, round INTEGER NOT NULL, reliability REAL NOT NULL, pairs INTEGER NOT NULL);
INSERT INTO "patterns" VALUES('BROADER such as NARROWER',0,1.0,13);
INSERT INTO "patterns" VALUES('such BROADER as NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('NARROWER and other BROADER',0,1.0,3);
INSERT INTO "patterns" VALUES('NARROWER and related BROADER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER including NARROWER',0,1.0,5);
INSERT INTO "patterns" VALUES('BROADER like NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER e.g. NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER for example NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER especially NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER mainly NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER namely NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER other than NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER include NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('examples of BROADER are NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER: NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER (NARROWER)',0,1.0,0);
INSERT INTO "patterns" VALUES('BROADER called NARROWER',0,1.0,0);
INSERT INTO "patterns" VALUES('NARROWER is a BROADER',0,1.0,3);
INSERT INTO "patterns" VALUES('NARROWER is a kind of BROADER',0,1.0,0);
INSERT INTO "patterns" VALUES('NARROWER is one of BROADER',0,1.0,0);
INSERT INTO "patterns" VALUES('NARROWER are BROADER that',0,1.0,0);
INSERT INTO "patterns" VALUES('NARROWER, a BROADER',0,1.0,0);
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
INSERT INTO "players" VALUES(1,1,'player 1','player 1','25311fd8d367d5a5cbde437fd4466eed3f17ea93a60150e309f8cc185a57abd0','["", ""]',8.28637852299783150833e-01,8.18379959533238610092e-01);
INSERT INTO "players" VALUES(2,1,'player 2','player 2','b53fec9aeb9bf6a5d2b5ded2ca0cfb07aced467708435b7197b0fce801991662','["", ""]',9.53253652684704855246e-01,8.05705138096287520887e-01);
INSERT INTO "players" VALUES(3,1,'player 3','player 3','f2c28cb1a8690cb78f4765979a0eab502cec34f7601e7451b75caed509afb4a8','["", ""]',0.95315705930133,8.98514189064229085168e-01);
CREATE TABLE redirects (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "redirects" VALUES('c44ec09e3ea8','cde19b7da3eb');
CREATE TABLE registry (key TEXT PRIMARY KEY, id TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "registry" VALUES('band','c3158d7c497a');
INSERT INTO "registry" VALUES('banjo','c9e4ab923f0a');
INSERT INTO "registry" VALUES('bassoon','c6913d37107c');
INSERT INTO "registry" VALUES('bongo','cb94ce3c11dd');
INSERT INTO "registry" VALUES('brass band','cb29b95d8ae6');
INSERT INTO "registry" VALUES('brass instrument','c5e3e3194a7f');
INSERT INTO "registry" VALUES('clarinet','c1af58db158b');
INSERT INTO "registry" VALUES('conga','c6439890d0bb');
INSERT INTO "registry" VALUES('cornet','c44ec09e3ea8');
INSERT INTO "registry" VALUES('cymbal','c7fd44419757');
INSERT INTO "registry" VALUES('dance','cc426987130b');
INSERT INTO "registry" VALUES('drum','c489d9f133eb');
INSERT INTO "registry" VALUES('electronic instrument','c853945b8503');
INSERT INTO "registry" VALUES('ensemble','cb4b63ef2281');
INSERT INTO "registry" VALUES('hand drum','c330b8847c77');
INSERT INTO "registry" VALUES('instrument','cfa3474d9828');
INSERT INTO "registry" VALUES('mazurka','c5ca482c0f57');
INSERT INTO "registry" VALUES('minuet','cf3df0b3d243');
INSERT INTO "registry" VALUES('oboe','c34af7ee20dd');
INSERT INTO "registry" VALUES('orchestra','ca863026a355');
INSERT INTO "registry" VALUES('percussion instrument','c935d77e8a95');
INSERT INTO "registry" VALUES('polka','cb551d810898');
INSERT INTO "registry" VALUES('quartet','c8b32f3a25ac');
INSERT INTO "registry" VALUES('string quartet','c339ccb2a358');
INSERT INTO "registry" VALUES('symphony orchestra','c3b73be16b12');
INSERT INTO "registry" VALUES('synthesizer','c8d0f1a1133a');
INSERT INTO "registry" VALUES('tango','c2c221f79776');
INSERT INTO "registry" VALUES('theremin','cba102c19e87');
INSERT INTO "registry" VALUES('timpani','cb2ad3cb95a3');
INSERT INTO "registry" VALUES('trombone','c2b5b5c18099');
INSERT INTO "registry" VALUES('trumpet','cde19b7da3eb');
INSERT INTO "registry" VALUES('ukulele','ce37624aa932');
INSERT INTO "registry" VALUES('waltz','c64abfc7670c');
INSERT INTO "registry" VALUES('woodwind instrument','cc359da3fc03');
INSERT INTO "registry" VALUES('xylophone','c0a0b73a8ff2');
CREATE TABLE released_concepts (
    release INTEGER NOT NULL REFERENCES releases,
    id TEXT NOT NULL,
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    other_labels TEXT NOT NULL, -- one a line
    instance INTEGER NOT NULL,
    supported INTEGER NOT NULL,
    PRIMARY KEY (release, key)
) WITHOUT ROWID;
INSERT INTO "released_concepts" VALUES(0,'c9e4ab923f0a','banjo','banjo','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c6913d37107c','bassoon','bassoon','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c1af58db158b','clarinet','clarinet','',0,1);
INSERT INTO "released_concepts" VALUES(0,'cc426987130b','dance','dance','',0,1);
INSERT INTO "released_concepts" VALUES(0,'cfa3474d9828','instrument','instrument','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c5ca482c0f57','mazurka','mazurka','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c34af7ee20dd','oboe','oboe','',0,1);
INSERT INTO "released_concepts" VALUES(0,'cb551d810898','polka','polka','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c8b32f3a25ac','quartet','quartet','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c339ccb2a358','string quartet','string quartet','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c2c221f79776','tango','tango','',0,1);
INSERT INTO "released_concepts" VALUES(0,'ce37624aa932','ukulele','ukulele','',0,1);
INSERT INTO "released_concepts" VALUES(0,'c64abfc7670c','waltz','waltz','',0,1);
INSERT INTO "released_concepts" VALUES(0,'cc359da3fc03','woodwind instrument','woodwind instrument','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c9e4ab923f0a','banjo','banjo','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c6913d37107c','bassoon','bassoon','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c5e3e3194a7f','brass instrument','brass instrument','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c1af58db158b','clarinet','clarinet','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c44ec09e3ea8','cornet','cornet','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c7fd44419757','cymbal','cymbal','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cc426987130b','dance','dance','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c853945b8503','electronic instrument','electronic instrument','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cfa3474d9828','instrument','instrument','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c5ca482c0f57','mazurka','mazurka','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c34af7ee20dd','oboe','oboe','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c935d77e8a95','percussion instrument','percussion instrument','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cb551d810898','polka','polka','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c8b32f3a25ac','quartet','quartet','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c339ccb2a358','string quartet','string quartet','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c8d0f1a1133a','synthesizer','synthesizer','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c2c221f79776','tango','tango','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cba102c19e87','theremin','theremin','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cb2ad3cb95a3','timpani','timpani','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c2b5b5c18099','trombone','trombone','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cde19b7da3eb','trumpet','trumpet','',0,1);
INSERT INTO "released_concepts" VALUES(1,'ce37624aa932','ukulele','ukulele','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c64abfc7670c','waltz','waltz','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cc359da3fc03','woodwind instrument','woodwind instrument','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c0a0b73a8ff2','xylophone','xylophone','',0,1);
CREATE TABLE released_links (
    release INTEGER NOT NULL REFERENCES releases,
    narrower TEXT NOT NULL,     -- keys
    broader TEXT NOT NULL,
    basis TEXT NOT NULL,
    PRIMARY KEY (release, narrower, broader)
) WITHOUT ROWID;
INSERT INTO "released_links" VALUES(0,'banjo','instrument','stated');
INSERT INTO "released_links" VALUES(0,'bassoon','woodwind instrument','stated');
INSERT INTO "released_links" VALUES(0,'clarinet','woodwind instrument','stated');
INSERT INTO "released_links" VALUES(0,'mazurka','dance','stated');
INSERT INTO "released_links" VALUES(0,'oboe','woodwind instrument','stated');
INSERT INTO "released_links" VALUES(0,'polka','dance','stated');
INSERT INTO "released_links" VALUES(0,'string quartet','quartet','head');
INSERT INTO "released_links" VALUES(0,'tango','dance','stated');
INSERT INTO "released_links" VALUES(0,'ukulele','instrument','stated');
INSERT INTO "released_links" VALUES(0,'waltz','dance','stated');
INSERT INTO "released_links" VALUES(0,'woodwind instrument','instrument','head');
INSERT INTO "released_links" VALUES(1,'banjo','instrument','stated');
INSERT INTO "released_links" VALUES(1,'bassoon','woodwind instrument','stated');
INSERT INTO "released_links" VALUES(1,'brass instrument','instrument','head');
INSERT INTO "released_links" VALUES(1,'clarinet','woodwind instrument','stated');
INSERT INTO "released_links" VALUES(1,'cornet','brass instrument','stated');
INSERT INTO "released_links" VALUES(1,'cymbal','percussion instrument','stated');
INSERT INTO "released_links" VALUES(1,'electronic instrument','instrument','head');
INSERT INTO "released_links" VALUES(1,'mazurka','dance','stated');
INSERT INTO "released_links" VALUES(1,'oboe','woodwind instrument','stated');
INSERT INTO "released_links" VALUES(1,'percussion instrument','instrument','head');
INSERT INTO "released_links" VALUES(1,'polka','dance','stated');
INSERT INTO "released_links" VALUES(1,'string quartet','quartet','head');
INSERT INTO "released_links" VALUES(1,'synthesizer','electronic instrument','stated');
INSERT INTO "released_links" VALUES(1,'tango','dance','stated');
INSERT INTO "released_links" VALUES(1,'theremin','electronic instrument','stated');
INSERT INTO "released_links" VALUES(1,'timpani','percussion instrument','stated');
INSERT INTO "released_links" VALUES(1,'trombone','brass instrument','stated');
INSERT INTO "released_links" VALUES(1,'trumpet','brass instrument','stated');
INSERT INTO "released_links" VALUES(1,'ukulele','instrument','stated');
INSERT INTO "released_links" VALUES(1,'waltz','dance','stated');
INSERT INTO "released_links" VALUES(1,'woodwind instrument','instrument','head');
INSERT INTO "released_links" VALUES(1,'xylophone','percussion instrument','stated');
CREATE TABLE releases (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    concepts INTEGER NOT NULL,
    links INTEGER NOT NULL,
    base_iri TEXT NOT NULL
);
INSERT INTO "releases" VALUES(0,'','2026-12-31T12:31:15+00:00','',14,11,'');
INSERT INTO "releases" VALUES(1,'1.0','2026-12-31T12:31:15+00:00','owner',25,22,'https://example.org/music/');
CREATE TABLE replies (
    source TEXT NOT NULL,       -- the service and its address
    phrase TEXT NOT NULL,
    page INTEGER NOT NULL,
    reply TEXT NOT NULL,
    PRIMARY KEY (source, phrase, page)
);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    command TEXT NOT NULL,      -- the way in: build, harvest, organize or extend
    inputs TEXT NOT NULL,       -- JSON list
    options TEXT NOT NULL,      -- JSON: the settings that the user gave with the command
    settings TEXT NOT NULL,     -- JSON: all the settings used
    fingerprint TEXT NOT NULL,  -- of all that the draft depends on
    summary TEXT NOT NULL       -- JSON
);
INSERT INTO "runs" VALUES(1,'2026-12-31T12:31:13+00:00','build','[]','{}','{"method": "default", "model": null, "embeddings": "default", "text_columns": [], "id_column": null, "rounds": null, "kept_pairs": 3000, "max_queries": 300, "in_degree_above": 10, "min_confidence": null, "roots": [], "max_concepts": null, "lessons": "2304743a4a3e93310d17b7f6"}','88289544b437b14314e23f99','{"files": 1, "documents": 2, "words": 109, "skipped": [], "unreadable": 0, "foreign": 0, "notes": [], "lists": [], "terms": 40, "pairs": 23, "learned_patterns": 0, "seconds": 10.6, "damaged": 0}');
INSERT INTO "runs" VALUES(2,'2026-12-31T12:31:15+00:00','build','[]','{}','{"method": "default", "model": null, "embeddings": "default", "text_columns": [], "id_column": null, "rounds": null, "kept_pairs": 3000, "max_queries": 300, "in_degree_above": 10, "min_confidence": null, "roots": [], "max_concepts": null, "lessons": "2304743a4a3e93310d17b7f6"}','b26336680bfda5a12528fc3a','{"files": 2, "documents": 3, "words": 160, "skipped": [], "unreadable": 0, "foreign": 0, "notes": [], "lists": [], "terms": 55, "pairs": 33, "learned_patterns": 0, "seconds": 1.9, "damaged": 0}');
CREATE TABLE spots (
    documents BLOB NOT NULL,    -- their numbers, as 32-bit little-endian integers
    stretches BLOB NOT NULL,    -- Parquet
    postings BLOB NOT NULL      -- Parquet
);
INSERT INTO "spots" VALUES(X'000000000100000002000000',X'504152311506153215325C1586011500158601150A15061500121C1804330000001804000000001600280433000000180400000000111100000086010180010443000001010100BE6FAEFDD5FEF7EE030000001506152A152A5C1586011500158601150A15061500121C1804450000001804000000001600280445000000180400000000111100000086010180010443000201010000000008010000200015041518152A4C1506150012000028B52FFD200C6100000200000001000000030000001506152E152E5C1586011500158601151015061500121C180403000000180401000000160028040300000018040100000011110000008601010213544555941444505511515455155154541500150415C00315F0014C1570150012000028B52FFD20E07D0300A2CD192290CF6624D788084404FD9B8B88084444202202F15DE746202C180C42A16030083905C76E7AE0DC0B573CF1ED923BAEFAE8993FEEB9E5A9130EB876C859BFFC7AF7C8396F9CF1EFA7A38EB8E895AF8EF9E6876B669FBC73C3411FBCF5D029FF9C74C14B5FDC0B01003A00281506157615765C1586011500158601151015061500121C1804D800000018040000000016002804D80000001804000000001111000000860101061340200C4461040792284BC0344BE03C50244D54655D1196691B1775DE078662309225689E68AAAE26DBBAAF09C7F24CD7817D030000001504195C35001806736368656D6115080015022502180773747265746368001502250218057374617274001502250218066C656E677468001502250218087370656C6C696E6700168601191C194C26001C15021925060A19180773747265746368150C168601169E01169E0126083C1804330000001804000000001600280433000000180400000000111100191C1500150A1502003C2906192600860100000026001C15021925060A1918057374617274150C16860116960116960126A6013C1804450000001804000000001600280445000000180400000000111100191C1500150A1502003C2906192600860100000026001C150219350006101918066C656E677468150C16860116CE0116E00126820326BC021C1804030000001804010000001600280403000000180401000000111100192C15041500150200150015101502003C2906192600860100000026001C150219350006101918087370656C6C696E67150C16860116C20516F20326AC06269C041C1804D800000018040000000016002804D8000000180400000000111100192C15041500150200150015101502003C2906192600860100000016C409168601260816860800191C180C4152524F573A736368656D61188C032F2F2F2F2F79414241414151414141414141414B41417741426741464141674143674141414141424241414D4141414143414149414141414241414941414141424141414141514141414330414141416341414141447741414141454141414162502F2F2F7741414151495141414141484141414141514141414141414141414341414141484E775A5778736157356E414141414147442F2F2F38414141414249414141414B442F2F2F384141414543454141414142674141414145414141414141414141415941414142735A57356E64476741414A442F2F2F38414141414249414141414E442F2F2F3841414145434541414141426741414141454141414141414141414155414141427A6447467964414141414D442F2F2F384141414142494141414142414146414149414159414277414D4141414145414151414141414141414241684141414141674141414142414141414141414141414841414141633352795A58526A61414149414177414341414841416741414141414141414249414141414141414141413D001820706172717565742D6370702D6172726F772076657273696F6E2032372E302E30194C1C00001C00001C00001C0000008A03000050415231',X'504152311506151815185C156815001568150A15041500121C180433000000180400000000160028043300000018040000000011110000006801800104340002000000001506152815285C156815001568150A15041500121C1804020000001804000000001600280402000000180400000000111100000068018001043400000101000000400000010000001504151015224C1504150012000028B52FFD200841000001000000020000001506151215125C156815001568151015041500121C180402000000180401000000160028040200000018040100000011110000006801012000030138001504194C35001806736368656D61150600150225021806706F7374656400150225021808646F63756D656E740015022502180574696D6573001668191C193C26001C15021925060A191806706F73746564150C166816800116800126083C1804330000001804000000001600280433000000180400000000111100191C1500150A1502003C29061926006800000026001C15021925060A191808646F63756D656E74150C16681690011690012688013C1804020000001804000000001600280402000000180400000000111100191C1500150A1502003C29061926006800000026001C1502193500061019180574696D6573150C166816A60116B80126D6022698021C1804020000001804010000001600280402000000180401000000111100192C15041500150200150015101502003C29061926006800000016B6031668260816C80300191C180C4152524F573A736368656D6118C0022F2F2F2F2F2B674141414151414141414141414B41417741426741464141674143674141414141424241414D41414141434141494141414142414149414141414241414141414D4141414341414141414F41414141415141414143632F2F2F2F414141424168414141414159414141414241414141414141414141464141414164476C745A584D414141434D2F2F2F2F41414141415341414141444D2F2F2F2F41414142416841414141416341414141424141414141414141414149414141415A47396A6457316C626E51414141414177502F2F2F774141414145674141414145414155414167414267414841417741414141514142414141414141414145434541414141434141414141454141414141414141414159414141427762334E305A57514141416741444141494141634143414141414141414141456741414141001820706172717565742D6370702D6172726F772076657273696F6E2032372E302E30193C1C00001C00001C000000C702000050415231');
CREATE TABLE spotted_documents (number INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "spotted_documents" VALUES(0,'open-day');
INSERT INTO "spotted_documents" VALUES(1,'spring-concert');
INSERT INTO "spotted_documents" VALUES(2,'dance-night');
CREATE TABLE spotted_phrases (phrases BLOB NOT NULL);
INSERT INTO "spotted_phrases" VALUES(X'789C6D514172C33008BCF30A3DA6971CFA086C535B8D040E92E23AAFCF5AE924E94C2F3B80D865419FA78F5338CB3E18FB44036B876F0316C9A2F5088A99D2205FE6B2F40ED3191D8E97F0A0F4306AA9DE3A6994948CC6C41E559082C040EFC99E074E34B18E4213082449C6EAA6717CD71085832109C95534EA4C739352E970103AEDAD376A15BF42151367F1F0E466BE353F33E5A80DB36D3021F371819233595DD0FC70F288FFB7B28A8FAD9468FAA71A592D548F46AB250C59DD66E79C852E8DBD625E49B6FDEA97CC29BD8C41053B8567E39ED7C5740F2F736557582AF1264E958F8B57613C22030836A21AF3CA1AA97B00AC49026A82D8327EE9085A5EA1DFCE2D6137BA464BDC11F48D53BDD11671D04B3B4E5869339B7AE16DCF9F3DD9614EEEFD56D0BD');
CREATE TABLE terms (
    key TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    score REAL NOT NULL,
    frequency INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    variants TEXT NOT NULL,     -- one a line
    aliases TEXT NOT NULL,      -- one a line
    instance INTEGER NOT NULL,
    definition TEXT NOT NULL,
    salient INTEGER NOT NULL,
    kept INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "terms" VALUES('MIDI keyboard','MIDI keyboard',0.961,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('band','band',0.3,2,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('banjo','banjo',1.467,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('basement','basement',0.695,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('bassoon','bassoon',2.095,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('beforehand','beforehand',1.17,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('bongo','bongo',1.806,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('brass band','brass band',0.569,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('brass instrument','brass instrument',1.213,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('cello','cello',1.45,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('clarinet','clarinet',1.594,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('conga','conga',1.976,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('cornet','cornet',1.857,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('cymbal','cymbal',2.044,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('dance','dance',0.543,3,1,'','',0,'',1,0);
INSERT INTO "terms" VALUES('drum','drum',0.0,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('electronic instrument','electronic instrument',0.87,2,1,'','',0,'',1,0);
INSERT INTO "terms" VALUES('ensemble','ensemble',1.742,3,1,'','',0,'',1,0);
INSERT INTO "terms" VALUES('evening','evening',0.119,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('guest','guest',0.356,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('hand drum','hand drum',0.504,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('instrument','instrument',1.216,6,3,'','',0,'',1,0);
INSERT INTO "terms" VALUES('interval','interval',0.704,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('larger ensemble','larger ensemble',0.62,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('mazurka','mazurka',2.544,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('minuet','minuet',2.239,1,1,'','',0,'The minuet is a slow dance in triple time.',0,0);
INSERT INTO "terms" VALUES('oboe','oboe',1.959,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('orchestra','orchestra',0.0,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('other dance','other dance',0.073,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('other electronic instrument','other electronic instrument',0.284,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('percussion instrument','percussion instrument',1.32,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('piano trio','piano trio',0.537,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('polka','polka',1.526,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('programme','programme',0.246,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('quartet','quartet',0.0,2,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('slow dance','slow dance',0.084,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('small ensemble','small ensemble',0.236,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('string quartet','string quartet',1.717,2,1,'','',0,'',1,0);
INSERT INTO "terms" VALUES('symphony orchestra','symphony orchestra',0.907,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('synthesizer','synthesizer',1.857,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('tango','tango',1.204,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('teacher','teacher',0.102,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('theremin','theremin',2.544,1,1,'','',0,'The theremin is an electronic instrument that is played without being touched.',0,0);
INSERT INTO "terms" VALUES('timpani','timpani',2.383,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('trio','trio',0.001,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('triple time','triple time',0.195,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('trombone','trombone',1.721,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('trumpet','trumpet',1.204,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('ukulele','ukulele',1.688,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('viola','viola',1.238,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('violin','violin',1.068,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('waltz','waltz',2.151,2,1,'','',0,'',1,0);
INSERT INTO "terms" VALUES('wind quintet','wind quintet',1.261,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('woodwind instrument','woodwind instrument',1.576,1,1,'','',0,'',0,0);
INSERT INTO "terms" VALUES('xylophone','xylophone',2.23,1,1,'','',0,'',0,0);
CREATE TABLE unsupported (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE view (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), settings TEXT NOT NULL);
INSERT INTO "view" VALUES(1,'{"min_confidence": 0.75, "roots": [], "max_concepts": null, "prune": true}');
CREATE TABLE vocabulary (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), name TEXT NOT NULL, content BLOB NOT NULL);
CREATE INDEX terms_by_score ON terms (score DESC, frequency DESC, key);
CREATE INDEX evidence_by_pair ON evidence (narrower, broader);
CREATE INDEX evidence_by_broader ON evidence (broader);
CREATE INDEX top_concepts ON concepts (size DESC, documents DESC, key, parents) WHERE parents = 0;
CREATE INDEX links ON outcomes (narrower, broader, confidence, basis, documents, accepted, status) WHERE status = 'linked';
CREATE INDEX links_downward ON outcomes (broader, narrower, confidence, accepted, status) WHERE status = 'linked';
CREATE INDEX links_by_confidence ON outcomes (confidence, accepted, status) WHERE status = 'linked';
CREATE INDEX rejected_pairs ON outcomes (confidence DESC, narrower, broader, status) WHERE status = 'rejected';
CREATE INDEX unsure_pairs ON outcomes (narrower, broader) WHERE verdict = 'unsure';
CREATE INDEX queue ON outcomes (worth DESC, narrower, broader) WHERE worth > 0;
CREATE INDEX moved_evidence_by_pair ON moved_evidence (narrower, broader);
CREATE INDEX decisions_by_change ON decisions (change);
CREATE INDEX pairs_by_pool ON campaign_pairs (campaign, pool, lot);
CREATE INDEX games_by_player ON games (player);
CREATE INDEX open_games ON games (touched) WHERE phase != 'closed';
CREATE INDEX deals_by_game ON deals (game, item, side);
CREATE INDEX deals_by_player ON deals (player);
COMMIT;

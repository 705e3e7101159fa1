-- A small draft with one of each decision, as suchas 0.1.0 stored them. Never remake it.
PRAGMA application_id = 1937073000;
PRAGMA user_version = 7;
DELETE FROM arrangement;
INSERT INTO "aliases" VALUES('panther','puma');
INSERT INTO "arrangement" VALUES(16,3,'');
INSERT INTO "changes" VALUES(1,'2027-01-01T01:57:15+00:00','ada','owner','','Changed the definition of cat',0,NULL);
INSERT INTO "changes" VALUES(2,'2027-01-01T01:57:16+00:00','ada','owner','','Moved whale under mammal',0,NULL);
INSERT INTO "changes" VALUES(3,'2027-01-01T01:57:16+00:00','ada','owner','','Moved shark under animal',0,NULL);
INSERT INTO "changes" VALUES(4,'2027-01-01T01:57:16+00:00','ada','owner','','Moved emu to the top',0,NULL);
INSERT INTO "changes" VALUES(5,'2027-01-01T01:57:16+00:00','ada','owner','','bat is not a kind of bird',0,NULL);
INSERT INTO "changes" VALUES(6,'2027-01-01T01:57:16+00:00','ada','owner','','Added wing under beagle',0,NULL);
INSERT INTO "changes" VALUES(7,'2027-01-01T01:57:16+00:00','ada','owner','','Merged hound into dog',0,NULL);
INSERT INTO "changes" VALUES(8,'2027-01-01T01:57:16+00:00','ada','owner','','Split panther off puma',0,NULL);
INSERT INTO "changes" VALUES(9,'2027-01-01T01:57:16+00:00','ada','owner','','Renamed truck to lorry',0,NULL);
INSERT INTO "changes" VALUES(10,'2027-01-01T01:57:16+00:00','ada','owner','','Removed car',0,NULL);
INSERT INTO "changes" VALUES(11,'2027-01-01T01:57:16+00:00','ada','owner','','owl is an instance of bird',0,NULL);
INSERT INTO "changes" VALUES(12,'2027-01-01T01:57:16+00:00','ada','owner','','Changed the definition of dog',0,NULL);
INSERT INTO "changes" VALUES(13,'2027-01-01T01:57:16+00:00','ada','owner','','Related cat to owl',0,NULL);
INSERT INTO "changes" VALUES(14,'2027-01-01T01:57:16+00:00','ada','owner','','Added okapi under mammal',0,NULL);
INSERT INTO "changes" VALUES(15,'2027-01-01T01:57:16+00:00','ada','owner','','Moved Lassie under cat',1,NULL);
INSERT INTO "changes" VALUES(16,'2027-01-01T01:57:16+00:00','ada','owner','','Undid: Moved Lassie under cat',0,15);
INSERT INTO "concepts" VALUES('c07ed5b4d951','shark','shark','','',0,5,2,0,'{}','',1,0,'
shark

');
INSERT INTO "concepts" VALUES('c13a2ce6b414','cat','cat','','',0,5,2,1,'{"definition": "Purrs."}','owl',1,1,'
cat

');
INSERT INTO "concepts" VALUES('c16a56d7393d','okapi','okapi','','',0,0,0,0,'{}','',1,0,'
okapi

');
INSERT INTO "concepts" VALUES('c1bf3beb0e3c','fish','fish','','',0,5,2,0,'{}','',1,0,'
fish

');
INSERT INTO "concepts" VALUES('c56d4fa80616','beagle','beagle','','',0,5,2,1,'{}','',1,1,'
beagle

');
INSERT INTO "concepts" VALUES('c6aadc834af2','emu','emu','','',0,5,2,0,'{}','',0,0,'
emu

');
INSERT INTO "concepts" VALUES('c7339658d536','basset','basset','','',0,5,2,0,'{}','',1,0,'
basset

');
INSERT INTO "concepts" VALUES('c750d75ab9e1','lassie','Lassie','','',1,5,2,0,'{}','',1,0,'
lassie

');
INSERT INTO "concepts" VALUES('c87defe5aafb','truck','lorry','truck','',0,5,2,0,'{}','',1,0,'
lorry
truck
');
INSERT INTO "concepts" VALUES('c9112f73b4be','whale','whale','','',0,5,2,0,'{}','',1,0,'
whale

');
INSERT INTO "concepts" VALUES('ca6303583816','wing','wing','','',0,5,2,0,'{}','',1,0,'
wing

');
INSERT INTO "concepts" VALUES('ca77a481f575','mammal','mammal','','',0,5,2,9,'{}','',1,4,'
mammal

');
INSERT INTO "concepts" VALUES('caae5870e6ea','dog','dog','hound','',0,10,2,4,'{"definition": "Barks."}','',1,3,'
dog
hound
');
INSERT INTO "concepts" VALUES('cb929207618a','owl','owl','','',1,5,2,0,'{}','cat',1,0,'
owl

');
INSERT INTO "concepts" VALUES('cbee50db84bc','bat','bat','','',0,5,2,0,'{}','',1,0,'
bat

');
INSERT INTO "concepts" VALUES('cc84ec454ddc','bird','bird','','',0,5,2,1,'{}','',1,1,'
bird

');
INSERT INTO "concepts" VALUES('cd85b2d8595d','puma','puma','','',0,5,2,0,'{}','',1,0,'
puma

');
INSERT INTO "concepts" VALUES('ce9a1baf9023','vehicle','vehicle','','',0,5,2,3,'{}','',0,3,'
vehicle

');
INSERT INTO "concepts" VALUES('ceb94c837abc','panther','panther','','',0,0,0,0,'{}','',1,0,'
panther

');
INSERT INTO "concepts" VALUES('cf107e31b89a','< b > van < / b >','<b>van</b>','','',0,5,2,0,'{}','',1,0,'
<b>van</b>

');
INSERT INTO "concepts" VALUES('cfb21fa4242f','animal','animal','','',0,5,2,15,'{}','',0,5,'
animal

');
INSERT INTO "decisions" VALUES(1,'definition','cat','cat','','','Purrs.');
INSERT INTO "decisions" VALUES(2,'right','whale','whale','mammal','mammal','');
INSERT INTO "decisions" VALUES(2,'unlink','whale','whale','fish','fish','');
INSERT INTO "decisions" VALUES(3,'right','shark','shark','animal','animal','');
INSERT INTO "decisions" VALUES(3,'unlink','shark','shark','fish','fish','');
INSERT INTO "decisions" VALUES(4,'keep','emu','emu','','','');
INSERT INTO "decisions" VALUES(4,'unlink','emu','emu','bird','bird','');
INSERT INTO "decisions" VALUES(5,'wrong','bat','bat','bird','bird','');
INSERT INTO "decisions" VALUES(6,'keep','wing','wing','','','');
INSERT INTO "decisions" VALUES(6,'right','wing','wing','beagle','beagle','');
INSERT INTO "decisions" VALUES(7,'merge','hound','hound','dog','dog','');
INSERT INTO "decisions" VALUES(8,'split','puma','puma','panther','panther','');
INSERT INTO "decisions" VALUES(9,'rename','truck','truck','','','lorry');
INSERT INTO "decisions" VALUES(10,'remove','car','car','vehicle','vehicle','');
INSERT INTO "decisions" VALUES(11,'instance','owl','owl','bird','bird','');
INSERT INTO "decisions" VALUES(12,'definition','dog','dog','','','Barks.');
INSERT INTO "decisions" VALUES(13,'relate','cat','cat','owl','owl','');
INSERT INTO "decisions" VALUES(14,'keep','okapi','okapi','','','');
INSERT INTO "decisions" VALUES(14,'right','okapi','okapi','mammal','mammal','');
INSERT INTO "decisions" VALUES(15,'right','lassie','Lassie','cat','cat','');
INSERT INTO "decisions" VALUES(15,'unlink','lassie','Lassie','dog','dog','');
INSERT INTO "documents" VALUES('zoo.txt','A walk in the zoo',2024);
INSERT INTO "edited_terms" VALUES('hound','dog','dog');
INSERT INTO "edited_terms" VALUES('okapi','okapi','okapi');
INSERT INTO "edited_terms" VALUES('panther','panther','panther');
INSERT INTO "edited_terms" VALUES('truck','truck','lorry');
INSERT INTO "evidence" VALUES('< b > van < / b >','vehicle','zoo.txt','B such as N','🦉 vehicles such as <b>van</b>s are common.',0.9,NULL,'19 30 2 10 11 18');
INSERT INTO "evidence" VALUES('basset','hound','zoo.txt','B such as N','🦉 hounds such as bassets are common.',0.88,NULL,'17 24 2 8 9 16');
INSERT INTO "evidence" VALUES('bat','animal','zoo.txt','B such as N','🦉 animals such as bats are common.',0.78,NULL,'18 22 2 9 10 17');
INSERT INTO "evidence" VALUES('bat','bird','zoo.txt','B such as N','🦉 birds such as bats are common.',0.8,NULL,'16 20 2 7 8 15');
INSERT INTO "evidence" VALUES('beagle','dog','zoo.txt','B such as N','🦉 dogs such as beagles are common.',0.91,NULL,'15 22 2 6 7 14');
INSERT INTO "evidence" VALUES('bird','animal','zoo.txt','B such as N','🦉 animals such as birds are common.',0.9,NULL,'18 23 2 9 10 17');
INSERT INTO "evidence" VALUES('car','vehicle','zoo.txt','B such as N','🦉 vehicles such as cars are common.',0.9,NULL,'19 23 2 10 11 18');
INSERT INTO "evidence" VALUES('cat','mammal','zoo.txt','B such as N','🦉 mammals such as cats are common.',0.96,NULL,'18 22 2 9 10 17');
INSERT INTO "evidence" VALUES('dog','mammal','zoo.txt','B such as N','🦉 mammals such as dogs are common.',0.97,NULL,'18 22 2 9 10 17');
INSERT INTO "evidence" VALUES('emu','bird','zoo.txt','B such as N','🦉 birds such as emus are common.',0.93,NULL,'16 20 2 7 8 15');
INSERT INTO "evidence" VALUES('fish','animal','zoo.txt','B such as N','🦉 animals such as fishs are common.',0.75,NULL,'18 23 2 9 10 17');
INSERT INTO "evidence" VALUES('hound','mammal','zoo.txt','B such as N','🦉 mammals such as hounds are common.',0.82,NULL,'18 24 2 9 10 17');
INSERT INTO "evidence" VALUES('lassie','dog','zoo.txt','B such as N','🦉 dogs such as Lassies are common.',0.85,NULL,'15 22 2 6 7 14');
INSERT INTO "evidence" VALUES('mammal','animal','zoo.txt','B such as N','🦉 animals such as mammals are common.',0.95,NULL,'18 25 2 9 10 17');
INSERT INTO "evidence" VALUES('owl','bird','zoo.txt','B such as N','🦉 birds such as owls are common.',0.92,NULL,'16 20 2 7 8 15');
INSERT INTO "evidence" VALUES('puma','car','zoo.txt','B such as N','🦉 cars such as panthers are common.',0.76,NULL,'15 23 2 6 7 14');
INSERT INTO "evidence" VALUES('puma','cat','zoo.txt','B such as N','🦉 cats such as pumas are common.',0.9,NULL,'15 20 2 6 7 14');
INSERT INTO "evidence" VALUES('shark','fish','zoo.txt','B such as N','🦉 fishs such as sharks are common.',0.94,NULL,'16 22 2 7 8 15');
INSERT INTO "evidence" VALUES('truck','vehicle','zoo.txt','B such as N','🦉 vehicles such as trucks are common.',0.9,NULL,'19 25 2 10 11 18');
INSERT INTO "evidence" VALUES('whale','fish','zoo.txt','B such as N','🦉 fishs such as whales are common.',0.72,NULL,'16 22 2 7 8 15');
INSERT INTO "evidence" VALUES('whale','mammal','zoo.txt','B such as N','🦉 mammals such as whales are common.',0.4,NULL,'18 24 2 9 10 17');
INSERT INTO "evidence" VALUES('wing','bird','zoo.txt','B such as N','🦉 birds such as wings are common.',0.71,NULL,'16 21 2 7 8 15');
INSERT INTO "moved_evidence" VALUES(2,'basset','dog');
INSERT INTO "moved_evidence" VALUES(12,'dog','mammal');
INSERT INTO "moved_evidence" VALUES(16,'panther','car');
INSERT INTO "outcomes" VALUES('< b > van < / b >','vehicle',0.9,'stated',1,'',0,'linked','',0.2);
INSERT INTO "outcomes" VALUES('basset','dog',0.88,'stated',1,'',0,'linked','',0.24);
INSERT INTO "outcomes" VALUES('bat','animal',0.78,'stated',1,'',0,'linked','',0.44);
INSERT INTO "outcomes" VALUES('bat','bird',0.8,'stated',1,'a person judged it wrong',0,'rejected','wrong',0.0);
INSERT INTO "outcomes" VALUES('beagle','dog',0.91,'stated',1,'',0,'linked','',0.36);
INSERT INTO "outcomes" VALUES('bird','animal',0.9,'stated',1,'',0,'linked','',0.4);
INSERT INTO "outcomes" VALUES('car','vehicle',0.9,'stated',1,'a person removed car',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('cat','mammal',0.96,'stated',1,'',0,'linked','',0.16);
INSERT INTO "outcomes" VALUES('dog','mammal',0.97,'stated',1,'',0,'linked','',0.3);
INSERT INTO "outcomes" VALUES('emu','bird',0.93,'stated',1,'a person moved it elsewhere',0,'rejected','unlink',0.0);
INSERT INTO "outcomes" VALUES('fish','animal',0.75,'stated',1,'',0,'linked','',0.5);
INSERT INTO "outcomes" VALUES('lassie','dog',0.85,'stated',1,'',0,'linked','',0.3);
INSERT INTO "outcomes" VALUES('mammal','animal',0.95,'stated',1,'',0,'linked','',1.0);
INSERT INTO "outcomes" VALUES('okapi','mammal',1.0,'edited',0,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('owl','bird',0.92,'stated',1,'',1,'linked','instance',0.0);
INSERT INTO "outcomes" VALUES('panther','car',0.76,'stated',1,'a person removed car',0,'rejected','',0.0);
INSERT INTO "outcomes" VALUES('panther','vehicle',0.76,'edited',1,'',0,'linked','',0.24);
INSERT INTO "outcomes" VALUES('puma','cat',0.9,'stated',1,'',0,'linked','',0.2);
INSERT INTO "outcomes" VALUES('shark','animal',1.0,'edited',0,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('shark','fish',0.94,'stated',1,'a person moved it elsewhere',0,'rejected','unlink',0.0);
INSERT INTO "outcomes" VALUES('truck','vehicle',0.9,'stated',1,'',0,'linked','',0.2);
INSERT INTO "outcomes" VALUES('whale','fish',0.72,'stated',1,'a person moved it elsewhere',0,'rejected','unlink',0.0);
INSERT INTO "outcomes" VALUES('whale','mammal',0.4,'stated',1,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('wing','beagle',1.0,'edited',0,'',1,'linked','right',0.0);
INSERT INTO "outcomes" VALUES('wing','bird',0.71,'stated',1,'beagle is a better supported parent',0,'rejected','',0.0);
INSERT INTO "pairs" VALUES('< b > van < / b >','vehicle',0.9,'stated',1,'',0);
INSERT INTO "pairs" VALUES('basset','hound',0.88,'stated',1,'',0);
INSERT INTO "pairs" VALUES('bat','animal',0.78,'stated',1,'',0);
INSERT INTO "pairs" VALUES('bat','bird',0.8,'stated',1,'',0);
INSERT INTO "pairs" VALUES('beagle','dog',0.91,'stated',1,'',0);
INSERT INTO "pairs" VALUES('bird','animal',0.9,'stated',1,'',0);
INSERT INTO "pairs" VALUES('car','vehicle',0.9,'stated',1,'',0);
INSERT INTO "pairs" VALUES('cat','mammal',0.96,'stated',1,'',0);
INSERT INTO "pairs" VALUES('dog','mammal',0.97,'stated',1,'',0);
INSERT INTO "pairs" VALUES('emu','bird',0.93,'stated',1,'',0);
INSERT INTO "pairs" VALUES('fish','animal',0.75,'stated',1,'',0);
INSERT INTO "pairs" VALUES('hound','mammal',0.82,'stated',1,'',0);
INSERT INTO "pairs" VALUES('lassie','dog',0.85,'stated',1,'',0);
INSERT INTO "pairs" VALUES('mammal','animal',0.95,'stated',1,'',0);
INSERT INTO "pairs" VALUES('owl','bird',0.92,'stated',1,'',0);
INSERT INTO "pairs" VALUES('puma','car',0.76,'stated',1,'',0);
INSERT INTO "pairs" VALUES('puma','cat',0.9,'stated',1,'',0);
INSERT INTO "pairs" VALUES('shark','fish',0.94,'stated',1,'',0);
INSERT INTO "pairs" VALUES('truck','vehicle',0.9,'stated',1,'',0);
INSERT INTO "pairs" VALUES('whale','fish',0.72,'stated',1,'',0);
INSERT INTO "pairs" VALUES('whale','mammal',0.4,'stated',1,'',0);
INSERT INTO "pairs" VALUES('wing','bird',0.71,'stated',1,'',0);
INSERT INTO "patterns" VALUES('B such as N',0,1.0,22);
INSERT INTO "redirects" VALUES('c610edfcdd8f','caae5870e6ea');
INSERT INTO "registry" VALUES('< b > van < / b >','cf107e31b89a');
INSERT INTO "registry" VALUES('animal','cfb21fa4242f');
INSERT INTO "registry" VALUES('basset','c7339658d536');
INSERT INTO "registry" VALUES('bat','cbee50db84bc');
INSERT INTO "registry" VALUES('beagle','c56d4fa80616');
INSERT INTO "registry" VALUES('bird','cc84ec454ddc');
INSERT INTO "registry" VALUES('car','cd833343d47d');
INSERT INTO "registry" VALUES('cat','c13a2ce6b414');
INSERT INTO "registry" VALUES('dog','caae5870e6ea');
INSERT INTO "registry" VALUES('emu','c6aadc834af2');
INSERT INTO "registry" VALUES('fish','c1bf3beb0e3c');
INSERT INTO "registry" VALUES('hound','c610edfcdd8f');
INSERT INTO "registry" VALUES('lassie','c750d75ab9e1');
INSERT INTO "registry" VALUES('mammal','ca77a481f575');
INSERT INTO "registry" VALUES('okapi','c16a56d7393d');
INSERT INTO "registry" VALUES('owl','cb929207618a');
INSERT INTO "registry" VALUES('panther','ceb94c837abc');
INSERT INTO "registry" VALUES('puma','cd85b2d8595d');
INSERT INTO "registry" VALUES('shark','c07ed5b4d951');
INSERT INTO "registry" VALUES('truck','c87defe5aafb');
INSERT INTO "registry" VALUES('vehicle','ce9a1baf9023');
INSERT INTO "registry" VALUES('whale','c9112f73b4be');
INSERT INTO "registry" VALUES('wing','ca6303583816');
INSERT INTO "released_concepts" VALUES(1,'cf107e31b89a','< b > van < / b >','<b>van</b>','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cfb21fa4242f','animal','animal','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c7339658d536','basset','basset','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cbee50db84bc','bat','bat','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c56d4fa80616','beagle','beagle','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cc84ec454ddc','bird','bird','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cd833343d47d','car','car','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c13a2ce6b414','cat','cat','',0,1);
INSERT INTO "released_concepts" VALUES(1,'caae5870e6ea','dog','dog','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c6aadc834af2','emu','emu','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c1bf3beb0e3c','fish','fish','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c610edfcdd8f','hound','hound','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c750d75ab9e1','lassie','Lassie','',1,1);
INSERT INTO "released_concepts" VALUES(1,'ca77a481f575','mammal','mammal','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cb929207618a','owl','owl','',0,1);
INSERT INTO "released_concepts" VALUES(1,'cd85b2d8595d','puma','puma','panther',0,1);
INSERT INTO "released_concepts" VALUES(1,'c07ed5b4d951','shark','shark','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c87defe5aafb','truck','truck','',0,1);
INSERT INTO "released_concepts" VALUES(1,'ce9a1baf9023','vehicle','vehicle','',0,1);
INSERT INTO "released_concepts" VALUES(1,'c9112f73b4be','whale','whale','',0,1);
INSERT INTO "released_concepts" VALUES(1,'ca6303583816','wing','wing','',0,1);
INSERT INTO "released_links" VALUES(1,'< b > van < / b >','vehicle','stated');
INSERT INTO "released_links" VALUES(1,'basset','hound','stated');
INSERT INTO "released_links" VALUES(1,'bat','bird','stated');
INSERT INTO "released_links" VALUES(1,'beagle','dog','stated');
INSERT INTO "released_links" VALUES(1,'bird','animal','stated');
INSERT INTO "released_links" VALUES(1,'car','vehicle','stated');
INSERT INTO "released_links" VALUES(1,'cat','mammal','stated');
INSERT INTO "released_links" VALUES(1,'dog','mammal','stated');
INSERT INTO "released_links" VALUES(1,'emu','bird','stated');
INSERT INTO "released_links" VALUES(1,'fish','animal','stated');
INSERT INTO "released_links" VALUES(1,'hound','mammal','stated');
INSERT INTO "released_links" VALUES(1,'lassie','dog','stated');
INSERT INTO "released_links" VALUES(1,'mammal','animal','stated');
INSERT INTO "released_links" VALUES(1,'owl','bird','stated');
INSERT INTO "released_links" VALUES(1,'puma','cat','stated');
INSERT INTO "released_links" VALUES(1,'shark','fish','stated');
INSERT INTO "released_links" VALUES(1,'truck','vehicle','stated');
INSERT INTO "released_links" VALUES(1,'whale','fish','stated');
INSERT INTO "released_links" VALUES(1,'wing','bird','stated');
INSERT INTO "releases" VALUES(1,'1','2027-01-01T01:57:15+00:00','ada',21,19,'https://example.org/taxonomy/');
INSERT INTO "runs" VALUES(1,'2027-01-01T01:57:15+00:00','build','[]','{}','{}','','{"files": 0, "documents": 0, "words": 0, "skipped": [], "unreadable": 0, "foreign": 0, "notes": [], "lists": [], "terms": 0, "pairs": 0, "learned_patterns": 0, "seconds": 0.0, "damaged": 0}');
INSERT INTO "terms" VALUES('< b > van < / b >','<b>van</b>',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('animal','animal',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('basset','basset',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('bat','bat',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('beagle','beagle',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('bird','bird',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('car','car',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('cat','cat',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('dog','dog',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('emu','emu',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('feather','feather',9.0,12,3,'','',0,'',0,0);
INSERT INTO "terms" VALUES('fish','fish',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('hound','hound',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('lassie','Lassie',1.0,5,2,'','',1,'',0,0);
INSERT INTO "terms" VALUES('mammal','mammal',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('owl','owl',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('puma','puma',1.0,5,2,'panther','panther',0,'',0,0);
INSERT INTO "terms" VALUES('shark','shark',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('truck','truck',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('vehicle','vehicle',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('whale','whale',1.0,5,2,'','',0,'',0,0);
INSERT INTO "terms" VALUES('wing','wing',1.0,5,2,'','',0,'',0,0);
INSERT INTO "unsupported" VALUES('okapi');
INSERT INTO "unsupported" VALUES('panther');
INSERT INTO "view" VALUES(1,'{"min_confidence": 0.7, "roots": [], "max_concepts": null, "prune": true}');

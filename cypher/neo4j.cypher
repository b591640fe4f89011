// Schema and bulk work on Neo4j. Words in <angle brackets> are filled from graph/storing/schema.py,
// never from data. $rows is a list of maps.

// name: constraints
SHOW CONSTRAINTS YIELD name RETURN name

// name: create_key
CREATE CONSTRAINT <name> IF NOT EXISTS FOR (n:<table>) REQUIRE n.id IS UNIQUE

// name: create_index
CREATE INDEX IF NOT EXISTS FOR (n:<table>) ON (n.<column>)

// name: insert_nodes
UNWIND $rows AS row CREATE (n:<table>) SET n = row

// name: insert_edges
UNWIND $rows AS row
MATCH (a:<start> {id: row.start})
MATCH (b:<end> {id: row.end})
CREATE (a)-[:<table> {<values>}]->(b)

// name: update
UNWIND $rows AS row MATCH (n:<table> {id: row.id}) SET n += row

// name: remove
UNWIND $rows AS row MATCH (n:<table> {id: row.id}) DETACH DELETE n

// name: fetch
UNWIND $rows AS row MATCH (n:<table> {id: row.id}) RETURN <columns>

// name: scan_nodes
MATCH (n:<table>) RETURN <columns>

// name: scan_edges
MATCH (a:<start>)-[n:<table>]->(b:<end>) RETURN <columns>

// name: each_read
UNWIND $rows AS row CALL (row) { <query> } RETURN <columns>

// name: each_write
UNWIND $rows AS row CALL (row) { <query> }

// name: foreign_constraints
SHOW CONSTRAINTS YIELD name, entityType, labelsOrTypes
WHERE entityType = 'NODE' AND NOT name STARTS WITH 'segue_' RETURN labelsOrTypes

// name: label_in_use
MATCH (n:<table>) RETURN '<table>' AS label LIMIT 1

// name: strangers
MATCH (n:<table>) WITH n LIMIT $limit
WITH n WHERE NOT n.id IS :: STRING NOT NULL OR n.<mark> IS NULL OR (n:Page AND NOT n.id IN $pages)
RETURN '<table>' AS label LIMIT 1

// name: create_commit_key
CREATE CONSTRAINT segue_commit IF NOT EXISTS FOR (n:SegueCommit) REQUIRE n.id IS UNIQUE

// name: take_latch
MERGE (n:SegueCommit {id: 'latch'}) SET n.used = true

// name: announce_commit
MERGE (n:SegueCommit {id: 'latest'}) SET n.mark = randomUUID()

// name: latest_commit
MATCH (n:SegueCommit {id: 'latest'}) RETURN n.mark

// Schema and bulk work on LadybugDB. Words in <angle brackets> are filled from graph/storing/schema.py,
// never from data. $rows is an Arrow table.

// name: tables
CALL show_tables() RETURN name

// name: columns
CALL table_info('<table>') RETURN name

// name: add_column
ALTER TABLE <table> ADD <column>

// name: create_nodes
CREATE NODE TABLE <table> (<columns>, PRIMARY KEY (id))

// name: create_edges
CREATE REL TABLE <table> (<columns>)

// name: insert_nodes
LOAD FROM $rows CREATE (:<table> {<values>})

// name: insert_edges
// Two MATCH clauses: one clause with a comma plans a cross product.
LOAD FROM $rows
MATCH (a:<start> {id: `start`})
MATCH (b:<end> {id: `end`})
CREATE (a)-[:<table> {<values>}]->(b)

// name: copy
// Its option ignore_errors must stay off: with it, sound edges are lost.
COPY <table> <columns> FROM $rows

// name: update
LOAD FROM $rows MATCH (n:<table> {id: id}) SET <assignments>

// name: remove
LOAD FROM $rows MATCH (n:<table> {id: id}) DETACH DELETE n

// name: fetch
LOAD FROM $rows MATCH (n:<table> {id: id}) RETURN <columns>

// name: fetch_one
MATCH (n:<table> {id: $id}) RETURN <columns>

// name: last_offset
MATCH (n:<table>) RETURN max(offset(id(n)))

// name: scan_nodes
MATCH (n:<table>) WHERE offset(id(n)) >= <low> AND offset(id(n)) < <high> RETURN <columns>

// name: scan_edges
MATCH (a:<start>)-[n:<table>]->(b:<end>)
WHERE offset(id(a)) >= <low> AND offset(id(a)) < <high>
RETURN <columns>

// name: begin
BEGIN TRANSACTION

// name: commit
COMMIT

// name: checkpoint
CHECKPOINT

// What a turn reads. Apart from the queries marked "scan", each starts from a key.

// name: meta
MATCH (m:Meta {id: 'graph'}) RETURN m

// name: overrides_since
MATCH (o:Override) WHERE o.version > $version
RETURN o.aspect, o.target, o.part, o.value, o.version ORDER BY o.version, o.id

// name: post
MATCH (p:Post {id: $id}) RETURN p

// name: post_version
MATCH (p:Post {id: $id}) RETURN p.version

// name: sentences
MATCH (:Post {id: $id})-[:HAS_SENTENCE]->(s:Sentence) RETURN s

// name: comments
MATCH (:Post {id: $id})<-[:REACTS_TO]-(c:Comment) RETURN c

// name: topics_of
MATCH (:Post {id: $id})-[e:MENTIONS|TAGGED]->(t:Topic) RETURN e.place AS place, t

// name: related
MATCH (:Post {id: $id})-[e:RELATED]->(p:Post) RETURN e.place, e.shared, p

// name: front_page
MATCH (:Page {id: $kind})-[e:FEATURES]->(p:Post) RETURN e.place, p.id

// name: best_posts
MATCH (:Topic {id: $id})-[e:BEST]->(p:Post) RETURN p.id, p.kind, e.about, p.rank

// name: posts_mentioning
MATCH (:Topic {id: $id})<-[e:MENTIONS|TAGGED]-(p:Post) RETURN p.id, p.kind, e.about, p.rank

// name: posts_by_rank
// A scan, for when curation has left little of the front page.
MATCH (p:Post) WHERE p.kind = $kind RETURN p.id
ORDER BY coalesce(p.rank, 0.0) DESC, p.id LIMIT $limit

// name: topic
MATCH (t:Topic {id: $id}) RETURN t

// name: topics_named
MATCH (:Name {id: $key})-[:MAY_MEAN]->(t:Topic) RETURN t

// name: statements
MATCH (r:Record {id: $id}) RETURN r.statements AS statements

// name: fact_objects
MATCH (:Topic {id: $id})-[:FACT]->(t:Topic) RETURN t

// name: properties_pointing_at
MATCH (:Topic {id: $id})<-[e:FACT]-(:Topic) RETURN e.property LIMIT $limit

// name: own_properties_pointing_at
MATCH (:Topic {id: $id})<-[e:FACT]-(:Topic) WHERE e.source IS NOT NULL RETURN DISTINCT e.property

// name: ties_to
MATCH (:Topic {id: $id})<-[e:FACT]-(t:Topic) RETURN t.id, e.property LIMIT $limit

// name: facts_about
MATCH (:Topic {id: $id})<-[e:FACT]-(t:Topic) WHERE e.property = $property
RETURN t.id AS id, t.fame AS fame, e.preferred, e.ended, e.reviewer, e.source
ORDER BY fame DESC, id LIMIT $limit

// name: posts_changed_since
MATCH (p:Post) WHERE p.version > $version RETURN p.id

// name: post_ids_from
MATCH (p:Post) WHERE p.source = $source RETURN p.id ORDER BY p.id

// name: unlinked_names
// A scan.
MATCH (p:Post)-[:MENTIONS]->(t:Topic) WHERE t.kind = 'name' AND p.kind <> 'encyclopedia'
RETURN t.id AS id, count(*) AS mentions ORDER BY mentions DESC, id LIMIT $limit

// name: items_with_article
// A scan. Counting what encyclopedia posts mention would make each crawl fetch more than the last.
MATCH (p:Post)-[:MENTIONS]->(t:Topic)
WHERE t.wikipedia_title IS NOT NULL AND p.kind <> 'encyclopedia'
RETURN t.id AS id, count(*) AS mentions ORDER BY mentions DESC, id

// name: items_with_encyclopedia
// A scan.
MATCH (p:Post)-[:TAGGED]->(t:Topic) WHERE p.kind = 'encyclopedia' RETURN DISTINCT t.id

// name: count_nodes
MATCH (n:<table>) RETURN count(n)

// name: count_edges
MATCH (:<start>)-[e:<table>]->() RETURN count(e)

// name: count_posts
MATCH (p:Post) RETURN p.kind, count(*)

// name: count_topics
MATCH (t:Topic) WHERE t.label <> '' RETURN t.kind, count(*)

// name: overrides_of
MATCH (o:Override) WHERE o.aspect = $aspect AND o.value IS NOT NULL
RETURN o.aspect AS aspect, o.target AS target, o.part AS part, o.value AS value, o.version AS version

// name: signature
MATCH (o:Outline {id: $id}) RETURN o.signature

// What curators browse. These see everything stored, and may scan.

// name: posts
MATCH (p:Post)
WHERE p.kind IN $kinds AND ($source = '' OR p.source = $source)
  AND (NOT $dated OR (p.published >= $since AND p.published <= $until))
RETURN p.id ORDER BY coalesce(p.rank, 0.0) DESC, p.id LIMIT $limit

// name: posts_on
// In the order of graph.ranking.entries.merit, without sending a hub's thousands of posts.
MATCH (:Topic {id: $id})<-[e:<table>]-(p:Post)
WHERE p.kind IN $kinds AND ($source = '' OR p.source = $source)
  AND (NOT $dated OR (p.published >= $since AND p.published <= $until))
RETURN p.id AS id, e.about ^ 2 * coalesce(p.rank, 1.0) ^ 0.25 AS merit
ORDER BY merit DESC, id LIMIT $limit

// name: count_posts_on
MATCH (:Topic {id: $id})<-[e:<table>]-(p:Post)
WHERE p.kind IN $kinds AND ($source = '' OR p.source = $source)
  AND (NOT $dated OR (p.published >= $since AND p.published <= $until))
RETURN count(*)

// name: count_posts_on_both
MATCH (:Topic {id: $id})<-[:MENTIONS]-(p:Post)
MATCH (p)-[:MENTIONS]->(t:Topic) WHERE t.id = $other RETURN count(*)

// name: first_post_on
MATCH (:Topic {id: $id})<-[:MENTIONS]-(p:Post) RETURN min(p.id)

// name: sources
MATCH (p:Post) RETURN p.source AS source, count(*) AS posts ORDER BY source

// name: held
MATCH (p:Post) WHERE p.held IS NOT NULL RETURN p.id, p.revision ORDER BY p.version DESC, p.id

// name: revisions
MATCH (p:Post) RETURN p.id, p.revision ORDER BY coalesce(p.rank, 0.0) DESC, p.id LIMIT $limit

// name: copies
MATCH (p:Post) WHERE p.story = $story RETURN p.id ORDER BY p.id LIMIT 100

// name: ranked_above
MATCH (p:Post) WHERE p.kind = $kind AND p.rank > $rank RETURN count(*)

// name: topics
MATCH (t:Topic) WHERE t.label <> '' AND t.kind IN $kinds
RETURN t.id ORDER BY coalesce(t.posts, 0) DESC, coalesce(t.fame, 0) DESC, t.id LIMIT $limit

// name: mentioned_topics
// The start of the list above, which Neo4j reads from an index.
MATCH (t:Topic) WHERE t.posts > 0 AND t.label <> '' AND t.kind IN $kinds
RETURN t.id ORDER BY t.posts DESC, coalesce(t.fame, 0) DESC, t.id LIMIT $limit

// name: topics_beginning
// Names that begin with what was typed, or have a later word that does.
MATCH (n:Name)-[:MAY_MEAN]->(t:Topic)
WHERE (n.id STARTS WITH $key OR n.id CONTAINS $word) AND t.kind IN $kinds
WITH t.id AS id, coalesce(t.posts, 0) * 10 + coalesce(t.fame, 0) AS weight,
  max(CASE WHEN n.id = $key THEN 1 ELSE 0 END) AS exact
RETURN id ORDER BY exact DESC, weight DESC, id LIMIT $limit

// name: facts_from
MATCH (:Topic {id: $id})-[e:FACT]->(t:Topic) WHERE t.label <> ''
RETURN t.id AS id, e.property AS property, coalesce(t.fame, 0) AS fame
ORDER BY fame DESC, id, property LIMIT $limit

// name: facts_to
MATCH (:Topic {id: $id})<-[e:FACT]-(t:Topic)
RETURN t.id AS id, e.property AS property, coalesce(t.fame, 0) AS fame
ORDER BY fame DESC, id, property LIMIT $limit

// name: count_facts_from
MATCH (:Topic {id: $id})-[e:FACT]->(t:Topic) WHERE t.label <> '' RETURN count(*)

// name: count_facts_to
MATCH (:Topic {id: $id})<-[e:FACT]-(t:Topic) RETURN count(*)

// name: history
MATCH (e:Edit) WHERE e.targets CONTAINS $target RETURN e.id ORDER BY e.number DESC LIMIT $limit

// name: former_versions
MATCH (f:FormerVersion) RETURN f.id ORDER BY f.number DESC, f.id LIMIT $limit

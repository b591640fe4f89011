// Changes to what is stored. Most run once for each of many rows; those that return
// anything name every column.

// name: lock
// Writing the counter first makes replicas take turns.
MATCH (m:Meta {id: 'graph'}) SET m.version = m.version RETURN m

// name: create_meta
MERGE (m:Meta {id: 'graph'})
ON CREATE SET m.format = $format, m.identity = $identity, m.version = 0, m.posts = 0,
  m.names = 0, m.items = 0, m.edits = 0, m.ranked = 0, m.relinked = 0, m.top_topics = '[]'

// name: sentence_ids
MATCH (:Post {id: $id})-[:HAS_SENTENCE]->(s:Sentence)
RETURN s.id AS id, s.question IS NOT NULL AS asked

// name: comment_ids
MATCH (:Post {id: $id})<-[:REACTS_TO]-(c:Comment) RETURN c.id AS id, c.own AS own

// name: unmention
MATCH (:Post {id: $id})-[e:MENTIONS]->(:Topic) DELETE e

// name: untag
MATCH (:Post {id: $id})-[e:TAGGED]->(:Topic) DELETE e

// name: unlist
MATCH (:Post {id: $id})<-[e:BEST]-(t:Topic) WHERE t.id IN $topics DELETE e

// name: unrelate_from
MATCH (:Post {id: $id})-[e:RELATED]->(:Post) WHERE e.shared IN $topics DELETE e

// name: unrelate_to
MATCH (:Post {id: $id})<-[e:RELATED]-(:Post) WHERE e.shared IN $topics DELETE e

// name: clear_related
MATCH (:Post {id: $id})-[e:RELATED]->(:Post) DELETE e

// name: clear_best
MATCH (:Topic {id: $id})-[e:BEST]->(:Post) DELETE e

// name: clear_facts
MATCH (:Topic {id: $id})-[e:FACT]->(:Topic) DELETE e

// name: clear_names
MATCH (:Topic {id: $id})<-[e:MAY_MEAN]-(:Name) DELETE e

// name: still_mentioned
MATCH (t:Topic {id: $id})<-[:MENTIONS]-(:Post) RETURN t.id AS id LIMIT 1

// name: still_tagged
MATCH (t:Topic {id: $id})<-[:TAGGED]-(:Post) RETURN t.id AS id LIMIT 1

// name: still_an_object
MATCH (t:Topic {id: $id})<-[:FACT]-(:Topic) RETURN t.id AS id LIMIT 1

// name: still_a_name
MATCH (n:Name {id: $id})-[:MAY_MEAN]->(:Topic) RETURN n.id AS id LIMIT 1

// name: posts_at_url
MATCH (o:Outline) WHERE o.url_key = $key RETURN o.id

// name: posts_titled
MATCH (o:Outline) WHERE o.title_key = $key RETURN o.id

// name: expired
MATCH (o:Outline) WHERE o.expires_from < $before RETURN o.id

// name: former_versions
MATCH (f:FormerVersion) WHERE f.post IN $posts RETURN f.id ORDER BY f.number DESC

// name: items_changed_since
MATCH (t:Topic) WHERE t.version > $version RETURN t.label, t.aliases

// name: topic_counts
MATCH (t:Topic) WHERE t.posts > 0 RETURN t.id, t.posts

// name: relinks
MATCH (o:Override) WHERE o.aspect = 'relink' AND o.value IS NOT NULL
RETURN o.target, o.part, o.value

// name: sentences
MATCH (p:Post {id: $id})-[:HAS_SENTENCE]->(s:Sentence) RETURN p.id AS post, s

// name: comments
MATCH (p:Post {id: $id})<-[:REACTS_TO]-(c:Comment) RETURN p.id AS post, c

// name: comments_keyed
MATCH (c:Comment) WHERE c.key IN $keys RETURN c.id, c.key

// name: common_nouns
MATCH (t:Topic) WHERE t.kind = 'item' AND t.label = toLower(t.label) RETURN t.id, t.label

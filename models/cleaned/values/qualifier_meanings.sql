-- seeds/qualifiers.csv, keyed as qualifiers are matched.
select qualifier_key(qualifier) as qualifier_key, min(meaning) as meaning
from seeds.qualifiers
group by all

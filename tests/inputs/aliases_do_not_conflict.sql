-- Names and units are matched without case, spaces or punctuation, so these rows of a seed can't be told apart. Keep one.
select 'seeds/parameter_aliases.csv' as seed, string_agg(alias, ' / ' order by alias) as spellings
from seeds.parameter_aliases
group by name_key(alias)
having count(distinct parameter_code) > 1 or count(distinct assumed_unit) > 1 or count(distinct assumed_speciation) > 1
union all
select 'seeds/units.csv', string_agg(unit, ' / ' order by unit)
from seeds.units
group by name_key(unit)
having count(distinct (base_unit, factor, offset_before, speciation)) > 1
union all
select 'seeds/qualifiers.csv', string_agg(qualifier, ' / ' order by qualifier)
from seeds.qualifiers
group by qualifier_key(qualifier)
having count(distinct meaning) > 1

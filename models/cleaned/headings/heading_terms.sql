-- Every term that a heading can be made of: a parameter's name, a unit, a speciation, a fraction, a method, or a filler word.
with species as (
    select speciation from seeds.known_parameters where speciation is not null
    union
    select reported_as from seeds.conversions where reported_as not in (select base_unit from seeds.units)
),

terms as (
    select alias as term, 'name' as kind, parameter_code as meaning, speciation, assumed_unit, assumed_speciation, 1 as preference
    from seeds.parameter_aliases
    union all by name
    select parameter_code as term, 'name' as kind, parameter_code as meaning, 2 as preference
    from seeds.known_parameters
    -- Codes such as turbidity_fnu and zinc_dissolved are read as a name and a unit or fraction.
    where parameter_code not in (select lower(parameter_code || '_' || condition) from seeds.parameter_variants)
    union all by name
    select unit as term, 'unit' as kind, unit as meaning, speciation
    from seeds.units
    union all by name
    select unnest([speciation, 'as ' || speciation]) as term, 'speciation' as kind, speciation as meaning
    from species
    union all by name
    select word as term, kind, meaning
    from seeds.heading_words
)

select name_key(term) as term_key, kind, meaning, speciation, assumed_unit, assumed_speciation
from terms
qualify row_number() over (partition by term_key, kind order by preference, assumed_unit, assumed_speciation, speciation, term, meaning) = 1

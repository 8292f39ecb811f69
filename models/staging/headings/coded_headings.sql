-- The headings with their codes looked up: a parameter's number becomes its name, and F the fraction dissolved.
{% macro meanings_of(field) -%}
    (select format, text as {{ field }}_text, meaning from staging.code_meanings where field = '{{ field }}')
{%- endmacro %}
select
    written.* exclude (parameter_id_text) replace (
        coalesce(by_id.meaning, by_name.meaning, written.parameter_text) as parameter_text,
        -- "NR" stands for a blank, and so would "nM" if it weren't a unit.
        case
            when qualifier_key(written.unit_text) <> '' and (
                name_key(written.unit_text) in (select name_key(unit) from seeds.units)
                or qualifier_key(written.unit_text) not in (
                    select qualifier_key(qualifier) from seeds.qualifiers where meaning = 'missing'
                )
            ) then written.unit_text
        end as unit_text
    ),
    fractions.meaning as coded_fraction,
    statistics.meaning as coded_statistic
from staging.written_headings as written
left join {{ meanings_of('parameter') }} as by_name using (format, parameter_text)
left join {{ meanings_of('parameter') }} as by_id
    on written.format = by_id.format and written.parameter_id_text = by_id.parameter_text
left join {{ meanings_of('fraction') }} as fractions
    on written.format = fractions.format and written.fraction_text = fractions.fraction_text
left join {{ meanings_of('statistic') }} as statistics
    on written.format = statistics.format and written.statistic_text = statistics.statistic_text

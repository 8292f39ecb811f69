-- seeds/objectives.csv has these standards, and none is in use. Name yours in the var `standards`, or set it to none.
{{ config(severity='warn') }}
select distinct standard
from staging.written_objectives
where standard <> 'own' and not exists (
    from staging.chosen_standards
    where standard = 'none' or (standard <> 'own' and standard in (select standard from staging.written_objectives))
)
order by standard

-- When two files give different values for one sample and someone accepts one, this sets the other aside.
with chosen as (
    select * from cleaned.all_results where review_decision = 'accept' and sample_id is not null
)

select
    others.result_id,
    'superseded' as reason,
    'Another value for this sample was accepted, from ' || min(chosen.source_file) || '.' as explanation
from chosen
inner join cleaned.all_results as others
    on upper(chosen.sample_id) = upper(others.sample_id)
    and {{ same('chosen', 'others', analysis_columns()) }}
where others.review_decision is null and others.source_file <> chosen.source_file
group by others.result_id
having bool_and(others.value is distinct from chosen.value or others.censor is distinct from chosen.censor)

-- Doubts both results of a pair that fails its check, until a reviewer rejects one. A lab duplicate doubts its sample.
with members as (
    select
        unnest([case when sample_kind <> 'lab_duplicate' then result_id end, sample_result_id]) as member_id,
        checks.explanation
    from cleaned.replicate_checks as checks
    inner join cleaned.control_results using (result_id)
    where not has_passed and not is_either_rejected
)

select result_id, 'replicates_disagree' as doubt, 'Replicates disagree: ' || min(members.explanation) as explanation
from cleaned.accepted_results
inner join members on result_id = member_id
group by result_id

-- A failed spike casts doubt on the sample that was spiked. A failed standard, or a spike of no known sample,
-- casts it on the results of its parameter in the same file and day. A high recovery can't explain a non-detect.
with failed as (
    select source_file, sample_date, parameter_code, sample_result_id,
        checks.value > checks.upper_limit as is_high, checks.explanation
    from cleaned.recovery_checks as checks
    inner join cleaned.control_results using (result_id)
    where not has_passed
),

spiked as (
    select results.result_id, results.censor, failed.is_high, failed.explanation
    from cleaned.accepted_results as results
    inner join failed on results.result_id = failed.sample_result_id
),

same_day as (
    select results.result_id, results.censor, failed.is_high, failed.explanation
    from cleaned.accepted_results as results
    inner join failed using (source_file, sample_date, parameter_code)
    where failed.sample_result_id is null
)

select result_id, 'failed_recovery' as doubt, 'Failed recovery. ' || min(explanation) as explanation
from (select * from spiked union all select * from same_day)
where (censor = '<' and is_high) is not true
group by result_id

-- Doubts a result that its own file casts doubt on, such as one past its holding time, or with an unknown qualifier.
-- seeds/qualifiers.csv says which codes do that.
select
    result_id,
    lab_doubt as doubt,
    'The file marks it "' || coalesce(reported_qualifier, statistic) || '"' as explanation
from cleaned.accepted_results
where lab_doubt is not null

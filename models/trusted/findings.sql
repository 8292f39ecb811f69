-- Every doubt and flag on an accepted result, with the evidence for it.
select result_id, 'doubt' as verdict, doubt as code, explanation
from cleaned.doubts
union all
select result_id, 'flag' as verdict, flag as code, explanation
from cleaned.flags

# What makes a line worth a model's look. These choose what is sent, and never make a finding.
# None may run on into a line that starts with `#`, as a text is searched section by section.
# Each is one PCRE2 regex, in pieces. A change here can leave stored verdicts without a request.
passages:
  general-advice:
    - '(?i)\b(?:best practices?|clean(?:ly)?|good|high[- ]quality|properly|proper|(?<!if |when '
    - '|where )appropriate(?:ly)?|careful(?:ly)?|maintainable|readable|robust|efficient(?:ly)?|elegant|meaningful'
    - '|sensible|gracefully|well[- ](?:written|structured|organi[sz]ed|documented|tested)|common sense'
    - '|thorough(?:ly)?|do your best|be (?:smart|helpful|mindful)|bug[- ]free|(?:avoid|no) (?:bugs|mistakes))\b'
    - '|最佳实践|高质量|整洁|可读性|可维护|适当|合理|良好|ベストプラクティス|適切|読みやすい|きれいな|高品質|모범 사례|적절|깔끔|가독성'
  style-rule:
    - '(?i)\b(?:indent\w*|tabs|[248][- ]spaces?|semicolons?|(?:single|double)[- ]quote[sd]?|trailing (?:commas?'
    - '|whitespace|newline)|line[- ](?:length|width|endings?)|\d{2,3}[- ](?:char\w*|columns?)|final newline'
    - '|blank lines?|braces|import (?:order\w*|sort\w*)|(?:sort|order|group)\w* imports|unused (?:imports?'
    - '|variables?))\b|缩进|分号|[单双]引号|行宽|行长|インデント|セミコロン|クォート|들여쓰기|세미콜론|따옴표'
  stack-heading:
    - '(?im)^#{2,6} [^\n]{0,40}?(?:\bstack\b|\btechnolog|(?<!ing )\bdependencies\b|\blibraries\b|\bframeworks?\b'
    - '|技术栈|技術スタック|使用技術|기술 스택)'
  stack-claim:
    - '(?i)\b(?:built (?:with|on|using)|written in|powered by|(?:we|project|repo\w*|app\w*|\w+end|tests?'
    - '|it) (?:uses?|runs? on)|(?:framework|database|orm|bundler|test runner|state management|styling'
    - '|stack)(?:(?!\n#)\W){0,3}:(?:(?!\n#)\W){0,3}\w+'
    - '|us(?:es?|ing) [*`]{0,2}(?-i:[A-Z][a-z.]{2,30})[*`]{0,2} (?:for|as)|jest|vitest'
    - '|mocha|cypress|playwright|webpack|vite|redux|zustand|mobx|prisma|drizzle|typeorm|sequelize|fastify|axios'
    - '|tailwind|styled-components|flask|django|fastapi|sqlalchemy|cobra|gorm|actix|axum)\b|基于|采用|を採用|기반'
  prohibition:
    - '(?i)(?:\b(?:never|do not|don[''’]t|must not|forbidden to)\b|禁止|不要|严禁|不得|絶対に|절대)[^\n.。]{0,16}?(?:\b(?:push\w*'
    - '|commit\w*|force|delete|drop|reset|rm|deploy|publish|edit|modify|touch|overwrite|run|read|merge)\b'
    - '|--no-verify|提交|推送|删除|修改|コミット|プッシュ|削除|編集|커밋|푸시|삭제|수정)|\b(?:never|do not|don[''’]t)(?:(?!\n#)\W){1,3}(?:use'
    - '|call) `[^`\n]{0,60}[ /]|(?:コミット|プッシュ|削除|編集)(?:しない|禁止|は禁止)|(?:커밋|푸시|삭제|수정)(?:하지| 금지)'
  step:
    - '(?im)^[ \t#*]{0,12}(?:\d{1,2}[.)、]|(?:step|phase|步骤|ステップ) ?\d)'

import type { Build } from '../../shared/flow-record';

type Variables = NodeJS.ProcessEnv;

/** Each CI system, by the variable that only it sets. No other variable is read, since any could hold a secret. */
const SYSTEMS: Record<string, (env: Variables) => Build> = {
  GITHUB_ACTIONS: (env) => ({
    system: 'GitHub Actions',
    commit: env.GITHUB_SHA,
    branch: env.GITHUB_HEAD_REF || env.GITHUB_REF_NAME,
    run: env.GITHUB_RUN_ID,
    url: joined(
      env.GITHUB_SERVER_URL ?? 'https://github.com',
      env.GITHUB_REPOSITORY,
      'actions/runs',
      env.GITHUB_RUN_ID,
    ),
  }),
  GITLAB_CI: (env) => ({
    system: 'GitLab',
    commit: env.CI_COMMIT_SHA,
    branch: env.CI_COMMIT_REF_NAME,
    run: env.CI_JOB_ID,
    url: env.CI_JOB_URL,
  }),
  BITRISE_IO: (env) => ({
    system: 'Bitrise',
    commit: env.GIT_CLONE_COMMIT_HASH || env.BITRISE_GIT_COMMIT,
    branch: env.BITRISE_GIT_BRANCH,
    run: env.BITRISE_BUILD_NUMBER,
    url: env.BITRISE_BUILD_URL,
  }),
  CIRCLECI: (env) => ({
    system: 'CircleCI',
    commit: env.CIRCLE_SHA1,
    branch: env.CIRCLE_BRANCH,
    run: env.CIRCLE_BUILD_NUM,
    url: env.CIRCLE_BUILD_URL,
  }),
  BUILDKITE: (env) => ({
    system: 'Buildkite',
    commit: env.BUILDKITE_COMMIT,
    branch: env.BUILDKITE_BRANCH,
    run: env.BUILDKITE_BUILD_NUMBER,
    url: env.BUILDKITE_BUILD_URL,
  }),
  JENKINS_URL: (env) => ({
    system: 'Jenkins',
    commit: env.GIT_COMMIT,
    branch: env.BRANCH_NAME || env.GIT_BRANCH,
    run: env.BUILD_NUMBER,
    url: env.BUILD_URL,
  }),
  TF_BUILD: (env) => ({
    system: 'Azure Pipelines',
    commit: env.BUILD_SOURCEVERSION,
    branch: env.BUILD_SOURCEBRANCH,
    run: env.BUILD_BUILDID,
    url: joined(env.SYSTEM_COLLECTIONURI, env.SYSTEM_TEAMPROJECT, '_build/results'),
  }),
};

const LONGEST = 300;

function joined(...parts: (string | undefined)[]): string | undefined {
  return parts.every(Boolean) ? parts.map((part) => part?.replace(/\/$/, '')).join('/') : undefined;
}

/** Without the user, password, path parameters, query and fragment, where a token could be. */
function bareUrl(text = ''): string | undefined {
  const url = URL.parse(text);
  return url && /^https?:$/.test(url.protocol) ? url.origin + url.pathname.replace(/;.*/, '') : undefined;
}

const matching = (shape: RegExp, text = ''): string | undefined => shape.exec(text.trim())?.[0].slice(0, LONGEST);

/** The commit and the CI run, as the environment states them. */
export function ciBuild(env: Variables = process.env): Build | undefined {
  const [marker, read] = Object.entries(SYSTEMS).find(([name]) => env[name]) ?? [];
  if (!read) return undefined;
  const { system, commit, branch, ...given } = read(env);
  const run = matching(/^[\w.-]+$/, given.run);
  const url = bareUrl(given.url)?.slice(0, LONGEST);
  return {
    system,
    commit: matching(/^[0-9a-f]{7,64}$/i, commit),
    // Git allows no colon in a branch's name, so this also refuses a URL.
    branch: matching(/^[^\s:]+$/, branch),
    run,
    url: marker === 'TF_BUILD' ? url && run && `${url}?buildId=${run}` : url,
  };
}

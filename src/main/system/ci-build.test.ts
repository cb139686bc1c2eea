import { expect, test } from 'vitest';
import { ciBuild } from './ci-build';

const commit = 'ab'.repeat(20);
const url = 'https://bot:TOKEN@ci.example/job/7;session=TOKEN?token=TOKEN#TOKEN';
const bare = 'https://ci.example/job/7';
const server = 'https://TOKEN@ci.example/';

test.each([
  [
    {
      GITHUB_ACTIONS: 'true',
      GITHUB_SHA: commit,
      GITHUB_RUN_ID: '7',
      GITHUB_SERVER_URL: server,
      GITHUB_REPOSITORY: 'a/b',
    },
    'https://ci.example/a/b/actions/runs/7',
  ],
  [{ GITLAB_CI: 'true', CI_COMMIT_SHA: commit, CI_JOB_ID: '7', CI_JOB_URL: url, CI_JOB_TOKEN: 'TOKEN' }, bare],
  [{ BITRISE_IO: 'true', GIT_CLONE_COMMIT_HASH: commit, BITRISE_BUILD_NUMBER: '7', BITRISE_BUILD_URL: url }, bare],
  [{ CIRCLECI: 'true', CIRCLE_SHA1: commit, CIRCLE_BUILD_NUM: '7', CIRCLE_BUILD_URL: url }, bare],
  [{ BUILDKITE: 'true', BUILDKITE_COMMIT: commit, BUILDKITE_BUILD_NUMBER: '7', BUILDKITE_BUILD_URL: url }, bare],
  [{ JENKINS_URL: url, GIT_COMMIT: commit, BUILD_NUMBER: '7', BUILD_URL: url, GIT_BRANCH: url }, bare],
  [
    {
      TF_BUILD: 'True',
      BUILD_SOURCEVERSION: commit,
      BUILD_BUILDID: '7',
      SYSTEM_COLLECTIONURI: server,
      SYSTEM_TEAMPROJECT: 'a b',
    },
    'https://ci.example/a%20b/_build/results?buildId=7',
  ],
])('%j gives its commit and run, and no token', (env, expected) => {
  expect(ciBuild(env)).toEqual({ system: expect.any(String), commit, run: '7', url: expected });
});

test('outside CI there is no build', () => expect(ciBuild({ GIT_COMMIT: commit })).toBeUndefined());
